"""The text that sites write in PokerStars' layout. Each site has a dialect."""

from pokereval.history._formats.sites.dialects import DIALECTS
from pokereval.history._formats.sites.reader import read_hand, read_hands
from pokereval.history._formats.sites.splitting import cuts, is_site_text, is_tournament_summary

__all__ = ["DIALECTS", "cuts", "is_site_text", "is_tournament_summary", "read_hand", "read_hands"]
