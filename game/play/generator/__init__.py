"""Skirmishes made from a seed: a battlefield, two squads with a theme, and a goal."""
