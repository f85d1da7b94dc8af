"""Cards, their text, and the seeds that shuffle them."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
