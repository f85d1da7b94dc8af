"""What solving found: its strategies, its nodes and its file."""
