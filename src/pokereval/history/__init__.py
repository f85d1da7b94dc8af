"""Hand histories, as PHH, a site's text or an ACPC log: read, replay, study and write them."""

from pokereval import _pickling
from pokereval.history._reading import read
from pokereval.history._record import Record
from pokereval.history._replay import Replay, Step
from pokereval.history._review.review import review
from pokereval.history._statistics.figures import PlayerStats, Rate
from pokereval.history._statistics.players import Stats, stats
from pokereval.history._statistics.rows import rows
from pokereval.history._writing import record, write

__all__ = [
    "PlayerStats",
    "Rate",
    "Record",
    "Replay",
    "Stats",
    "Step",
    "read",
    "record",
    "review",
    "rows",
    "stats",
    "write",
]

_pickling.publish_functions(globals())
