"""The page of `pokereval view`. Python gives it every figure and colour."""
