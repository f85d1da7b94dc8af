"""Takes the luck out of a match: that of the cards, and that of bots whose strategies are known."""
