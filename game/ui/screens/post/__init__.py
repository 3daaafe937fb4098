"""Posting a turn or a round in a chat."""
