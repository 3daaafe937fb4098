"""What could happen next: the legal moves, their outcomes and their exact odds."""
