"""The dialogs that open a position, save files and edit gear."""
