"""The Invent tab: the editor of techniques."""
