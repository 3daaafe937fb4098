"""The exit codes, other than 0."""

FAILED_EXPECTATION = 1
CLOSED_PIPE = 1
"""As click has it, where the system calls it a broken pipe."""
BAD_INPUT = 2
UNEXPECTED_ERROR = 3
INTERRUPTED = 130
