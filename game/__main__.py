"""The `contrasto` command, which is also `python -m game`."""

import gc
import sys

from game.cli.exit_codes import INTERRUPTED

_OBJECTS_BETWEEN_SWEEPS = 5000
"""At the usual 700, start-up sweeps the modules that it loads again and again."""


def start() -> None:
    try:
        gc.set_threshold(_OBJECTS_BETWEEN_SWEEPS)
        from game.cli.main import main  # start-up is long enough for a Ctrl-C to land in it

        main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # spares a last sweep of what is about to go anyway


if __name__ == "__main__":
    start()
