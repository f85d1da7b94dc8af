"""Games and actions as plain values. Reading them loads neither an engine nor NumPy."""

# Stored pickles look for these here.
from pokereval.games._rules.rules import Rules as Rules
from pokereval.games._rules.rules import Street as Street
