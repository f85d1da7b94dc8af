"""Which games of the catalogue have an equity."""

from pokereval.games._catalogue import CATALOGUE

GAMES_WITHOUT_EQUITY = ("follow-the-queen", "low-hole-wild", "pineapple", "crazy-pineapple")
GAMES_WITH_EQUITY = [name for name in CATALOGUE if name not in GAMES_WITHOUT_EQUITY]
