"""Statistics of many hands: a flat row for each player and hand, and each player's figures."""
