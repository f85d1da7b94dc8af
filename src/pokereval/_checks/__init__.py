"""Checks for arguments and arrays, and the error that they raise."""
