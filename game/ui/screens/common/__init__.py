"""What the menus share."""
