"""Hand histories in the PHH format: read them, replay them on the engine, and write them."""

from pokereval import _pickling
from pokereval.history._reading import read
from pokereval.history._record import Record
from pokereval.history._replay import Replay, Step
from pokereval.history._writing import record, write

__all__ = ["Record", "Replay", "Step", "read", "record", "write"]

_pickling.publish_functions(globals())
