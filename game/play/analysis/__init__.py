"""What a match comes to: its recap, its summary, its luck, its chances and its turning point."""
