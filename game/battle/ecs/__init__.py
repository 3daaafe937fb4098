"""The entity store, the live views of it, and the requests and events that pass through it."""
