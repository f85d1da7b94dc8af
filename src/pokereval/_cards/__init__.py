"""Cards: as text, and as rows of arrays."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
