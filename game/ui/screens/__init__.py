"""The screens of the window, each a small state and a view of it."""
