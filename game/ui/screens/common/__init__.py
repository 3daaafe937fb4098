"""Widgets and base classes that several families of screens use."""
