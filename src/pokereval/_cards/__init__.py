"""Cards, their text, and the seeds that shuffle them."""

# Stored pickles look for these here.
from pokereval._cards.cards import format_cards, parse_cards

__all__ = ["format_cards", "parse_cards"]
