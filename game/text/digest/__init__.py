"""A battle told in brief, a line for each turn, where the log has a line for each event."""
