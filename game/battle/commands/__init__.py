"""What commands, actions and attacks have in common. Each is defined in `actions` or `edits`."""
