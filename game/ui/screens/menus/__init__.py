"""The title screen, and the pages that it leads to."""
