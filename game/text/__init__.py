"""Events and messages as sentences, in each language."""
