"""The close-ups of a clash, a Crash, and the blow that ends a fighter."""
