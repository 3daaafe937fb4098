"""Battles as people and scripts play them: matches, scripted runs and batches."""
