"""Many hands at one table: chairs, the button and rising stakes."""

from pokereval._redirects import moved_names

__getattr__ = moved_names(__name__)
