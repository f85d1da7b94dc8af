"""Rules and actions as plain values, which know nothing of the engines that play them."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
