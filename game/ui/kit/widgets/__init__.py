"""The stock widgets. Outside the kit, import them from `game.ui.kit`."""
