"""Many hands at one table: chairs, the button and rising stakes."""

# Stored pickles look for it here.
from pokereval.games._table.table import Table as Table
