"""The text that PokerStars and GGPoker write. GGPoker's is a dialect of PokerStars'."""

from pokereval.history._formats.sites.reader import read_hand, read_hands
from pokereval.history._formats.sites.splitting import is_site_text

__all__ = ["is_site_text", "read_hand", "read_hands"]
