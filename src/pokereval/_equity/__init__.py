"""Showdowns, and each player's share of the pot."""
