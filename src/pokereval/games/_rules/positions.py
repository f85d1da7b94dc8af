"""What players call each seat."""

from functools import lru_cache

from pokereval.games._rules.rules import BaseRules, forced_bets_of

LATE = ("LJ", "HJ", "CO")


def early_positions(count: int) -> list[str]:
    return [f"UTG+{after}" if after else "UTG" for after in range(count)]


def big_blind_of(rules: BaseRules) -> int:
    """In chips. PHH lists straddles after the two blinds, and they do not change the stakes."""
    blinds = [amount for amount in rules.blinds[:2] if amount]
    if not blinds:
        return rules.big_blind
    return blinds[0] if rules.dead_blind else blinds[-1]


def positions_of(rules: BaseRules, seats: int, opener: int | None) -> tuple[str, ...]:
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


def _blinds_of_first_two(rules: BaseRules, seats: int) -> tuple[int, ...]:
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
    late = LATE[-max(between - 1, 1) :] if between else ()
    return (*blinds, *early_positions(between - len(late)), *late, "BTN")
