"""A player's range at a node, summed up by hand class and drawn by starting hand."""
