"""The entity-component system: commands go in, events come out."""
