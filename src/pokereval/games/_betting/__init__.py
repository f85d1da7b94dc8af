"""Chips, turns and pots. Nothing here knows a card, so the solver builds its trees with it."""
