"""The Company: a run of seven battles, with what is won and lost between them."""
