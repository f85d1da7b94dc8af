"""Hand classes by name, as sets of combos on a board."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pokereval._cards.cards import Card
from pokereval._checks.errors import PokerError, quoted
from pokereval._classes.classify import classify_many
from pokereval._classes.names import Draw, Made
from pokereval._ranges.combos import COMBOS, unblocked
from pokereval._ranking.ranking import Ranking, as_ranking

Combos = NDArray[np.bool_]

MADE = {str(made).lower(): made for made in sorted(Made, reverse=True)}
_STRAIGHT_DRAW = Draw.OPEN_ENDED | Draw.GUTSHOT
# A hand is in a class if it has some flag of each of these.
DRAWS = {
    "combo draw": (Draw.FLUSH, _STRAIGHT_DRAW),
    **{
        str(draw).lower(): (draw,)
        for draw in (Draw.FLUSH, Draw.NUT_FLUSH, Draw.OPEN_ENDED, Draw.GUTSHOT, Draw.BACKDOOR_FLUSH)
    },
    "no draw": (),
}
ALL_CLASSES = f"The classes are {', '.join([*MADE, *DRAWS])}"
_ALSO = {"open ended": "open-ended straight draw", "oesd": "open-ended straight draw"}
_NAMES = {name.replace("-", " ").removesuffix("s"): name for name in (*MADE, *DRAWS)} | _ALSO


def has_classes(board: Sequence[Card], ranking: Ranking) -> bool:
    return bool(board) and ranking == as_ranking("high")


def classes_on(board: Sequence[Card], ranking: Ranking) -> dict[str, Combos]:
    """Every made hand from the best down, and then the draws, which overlap."""
    if not has_classes(board, ranking):
        raise PokerError("hand classes are for the plain high ranking, from the flop on")
    found, is_left = classify_many(COMBOS, list(board), threads=1), unblocked(board)
    classes = {name: found.made == made for name, made in MADE.items()}
    for name, flags in DRAWS.items():
        has_each = [found.draws & int(flag) > 0 for flag in flags] or [found.draws == 0]
        classes[name] = is_left & np.all(has_each, axis=0) & (len(board) < 5)
    return classes


def read_classes(given: object) -> list[str] | None:
    """The classes of "top pair+, gutshot", or None if it names none, as a range does not."""
    if isinstance(given, Made | Draw):
        given = str(given)
    if not isinstance(given, str):
        return None
    parts = [part.strip() for part in given.lower().split(",")]
    words = [" ".join(re.split(r"[\s_-]+", part.rstrip("+- "))) for part in parts]
    names = [_NAMES.get(re.sub(r"(?<=sh)es$|s$", "", each)) for each in words]
    if not any(names):
        return None
    found: list[str] = []
    for part, name in zip(parts, names, strict=True):
        if name is None:
            raise PokerError(f"{quoted(part)} is not a class. {ALL_CLASSES}")
        if part[-1] not in "+-":
            found.append(name)
        elif name in MADE:
            place = list(MADE).index(name)
            found += list(MADE)[: place + 1] if part[-1] == "+" else list(MADE)[place:]
        else:
            raise PokerError(f"{name} is no made hand, so it has none above or below it")
    return found
