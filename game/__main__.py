"""`python -m game` is the `contrasto` command."""

from game.cli.main import main

if __name__ == "__main__":
    main()
