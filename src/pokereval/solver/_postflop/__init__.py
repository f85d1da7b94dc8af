"""The postflop solver. Python states the betting as a tree, and the core solves it."""
