"""A battle with its players and its history: seated, saved and replayed."""
