"""The simple players that the others are measured against."""
