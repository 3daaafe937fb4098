"""Questions about an open battle. None of them changes it."""
