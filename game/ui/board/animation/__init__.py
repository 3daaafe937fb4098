"""Showing a battle's beats over time."""
