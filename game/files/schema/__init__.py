"""Typed values from what a file holds, and back."""
