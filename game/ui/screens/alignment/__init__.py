"""Laying a grid over a bare picture."""
