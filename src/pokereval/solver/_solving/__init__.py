"""Runs the solver, on one spot or on many."""
