"""Ranges of Omaha hands."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
