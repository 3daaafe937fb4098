"""The battle screen, and the drills that are played on it."""
