"""The engine, which plays one hand of any game."""
