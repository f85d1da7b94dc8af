"""A solved game from the blinds on: its strategies, its nodes and its part of a file."""
