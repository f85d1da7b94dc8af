"""The engine for many tables at once, in NumPy.

Inside, an array with a value for each seat is [seats, tables], so that a sum or a maximum over the
seats runs along whole rows. Only `Batch` turns them round for users.
"""
