"""Ranges of two-card hands."""
