"""Batches of computer against computer, and what they add up to."""
