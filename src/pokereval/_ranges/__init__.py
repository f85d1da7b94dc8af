"""Ranges of hands, with their readers and writers."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
