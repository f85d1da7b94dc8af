"""Charts of a strategy."""
