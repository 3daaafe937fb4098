"""The title screen, and the pages behind it."""
