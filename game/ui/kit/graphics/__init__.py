"""What widgets and canvases draw with: the theme, fonts, boxes and word wrapping."""
