"""The window: a widget kit, the board view and the screens."""
