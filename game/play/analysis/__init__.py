"""What a match comes to: its recap, its summary, its luck and its turning point."""
