"""Ranges of Omaha hands."""
