"""The maneuver lab's logic, free of pygame: undo history, analyses, and loading and saving."""
