"""The `contrasto` command, which is also `python -m game`."""

import sys

from game.cli.exit_codes import INTERRUPTED


def start() -> None:
    try:
        from game.cli.main import main  # start-up is long enough for a Ctrl-C to land in it

        main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    start()
