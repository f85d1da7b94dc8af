"""Games and actions as plain values. Reading them loads neither an engine nor NumPy."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
