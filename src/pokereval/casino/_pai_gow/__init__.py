"""Pai Gow Poker: its settings, the house way, and the game."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
