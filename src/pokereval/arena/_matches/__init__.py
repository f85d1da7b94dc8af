"""Matches between bots: their orbits, the workers that play them, and the result."""
