"""The exit statuses, other than 0."""

FAILED_EXPECTATION = 1
BAD_INPUT = 2
UNEXPECTED_ERROR = 3
