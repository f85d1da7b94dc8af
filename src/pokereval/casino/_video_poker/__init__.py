"""Video poker: its machines and paytables, and the value of each hold."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
