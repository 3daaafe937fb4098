"""The `contrasto` command."""
