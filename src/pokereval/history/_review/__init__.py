"""Grades a player's decisions against the solver."""
