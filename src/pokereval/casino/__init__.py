"""Games against the house: Caribbean Stud, Let It Ride, Pai Gow Poker and video poker.

>>> from pokereval import casino
>>> casino.CaribbeanStud().settle("9c 9d 5h 4s 2c", "As Kd 4c 3h 2s", ante=10)
30
"""

from pokereval import _pickling
from pokereval.casino._caribbean_stud import CaribbeanStud
from pokereval.casino._jackpot import Jackpot
from pokereval.casino._let_it_ride import LetItRide
from pokereval.casino._pai_gow.game import PaiGow
from pokereval.casino._pai_gow.setting import Setting
from pokereval.casino._reports import Advice, Analysis, Outcome
from pokereval.casino._table import Table, View
from pokereval.casino._video_poker.draws import HoldAdvice
from pokereval.casino._video_poker.game import VideoPoker

__all__ = [
    "Advice",
    "Analysis",
    "CaribbeanStud",
    "HoldAdvice",
    "Jackpot",
    "LetItRide",
    "Outcome",
    "PaiGow",
    "Setting",
    "Table",
    "VideoPoker",
    "View",
]

_pickling.publish_functions(globals())
