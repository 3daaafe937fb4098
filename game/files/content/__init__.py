"""Gear, fighters and rulesets, shipped and the user's own."""
