"""The `pokereval` command. Its flags are public; its modules are not."""

from pokereval.cli._app import main

__all__ = ["main"]
