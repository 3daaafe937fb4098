"""A battle as frozen values: its components, its statuses, and what must always hold of them."""
