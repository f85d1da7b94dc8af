"""What each seat is called, and the big blind that results are measured in."""

from functools import lru_cache

from pokereval.games import Rules
from pokereval.games._rules.rules import forced_bets_of
from pokereval.history._hand import MOST_PLAYERS

_LATE = ("LJ", "HJ", "CO")

# In the order of play before the flop.
POSITIONS = (
    "UTG",
    *(f"UTG+{after}" for after in range(1, MOST_PLAYERS)),
    *_LATE,
    "BTN",
    "SB",
    "BB",
    "bring-in",
    "other",
)


def big_blind_of(rules: Rules) -> int:
    """In chips. PHH lists straddles after the two blinds, and they do not change the stakes."""
    blinds = [amount for amount in rules.blinds[:2] if amount]
    if not blinds:
        return rules.big_blind
    return blinds[0] if rules.dead_blind else blinds[-1]


def positions_of(rules: Rules, seats: int, opener: int | None) -> tuple[str, ...]:
    """Each seat's position. Stud has no button, so only its `opener` stands out."""
    if rules.is_stud and not any(rules.blinds):
        brings_in = opener if rules.bring_in else None
        return tuple("bring-in" if seat == brings_in else "other" for seat in range(seats))
    first_two = _blinds_of_first_two(rules, seats)
    if not any(first_two):
        return _from_the_button(seats, ())
    if seats == 2:
        return ("BB", "BTN")
    has_no_small_blind = first_two[0] and (rules.dead_blind or not first_two[1])
    return _from_the_button(seats, ("BB",) if has_no_small_blind else ("SB", "BB"))


def _blinds_of_first_two(rules: Rules, seats: int) -> tuple[int, ...]:
    forced, big_blind = forced_bets_of(rules, seats), big_blind_of(rules)
    if max(rules.posts, default=0) <= big_blind:
        return forced.nominal[:2]
    # A straddle out of turn is a post, and the rules' one blind then only marks who acts last.
    posted = dict(forced.blinds)
    amounts = [posted.get(seat, 0) for seat in forced.order[:2]]
    return tuple(amount if amount <= big_blind else 0 for amount in amounts)


@lru_cache
def _from_the_button(seats: int, blinds: tuple[str, ...]) -> tuple[str, ...]:
    between = seats - len(blinds) - 1
    late = _LATE[-max(between - 1, 1) :] if between else ()
    return (*blinds, *POSITIONS[: between - len(late)], *late, "BTN")
