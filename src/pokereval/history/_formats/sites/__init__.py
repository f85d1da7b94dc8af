"""The text that sites write in PokerStars' layout. Each site has a dialect."""

from pokereval.history._formats.sites.dialects import DIALECTS
from pokereval.history._formats.sites.reader import read_hand, read_hands
from pokereval.history._formats.sites.splitting import is_site_text

__all__ = ["DIALECTS", "is_site_text", "read_hand", "read_hands"]
