"""Reads what users bring: files of hands, bots, and answers at the prompt."""
