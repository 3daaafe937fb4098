"""Maps, scenarios, content, saves and settings: bytes to values and back."""
