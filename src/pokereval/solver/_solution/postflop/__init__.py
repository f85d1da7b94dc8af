"""A solved spot after the flop: its strategies, its nodes and its part of a file."""
