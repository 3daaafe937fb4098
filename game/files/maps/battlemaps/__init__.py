"""Maps that are one painted picture: bare, in a Universal VTT file, or in a Foundry scene."""
