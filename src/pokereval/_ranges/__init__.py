"""Ranges of hands, with their readers and writers."""

# Stored pickles look for this here.
from pokereval._ranges.holdem import Range

__all__ = ["Range"]
