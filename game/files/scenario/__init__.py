"""Scenario files, and the drills among them."""
