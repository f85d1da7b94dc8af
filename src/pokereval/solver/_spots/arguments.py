"""Checks the arguments of a `Spot`, and those that say how to solve it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pokereval._cards.cards import CARDS, JOKER, Card, Cards, parse_cards
from pokereval._checks.arguments import (
    flag,
    real_number,
    short_list,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError, errors_of, quoted
from pokereval._equity.hand_order import range_under
from pokereval._ranges.holdem.range import Range, range_if_weights
from pokereval._ranking.ranking import Ranking, as_ranking, check_in_deck
from pokereval.games import CALL, Action, Rules, holdem, raise_to
from pokereval.games._rules.rake import read_rake
from pokereval.solver._spots.heads_up import Method
from pokereval.solver._spots.live_hands import check_solvable
from pokereval.solver._tree.editing import MOST_LINES
from pokereval.solver._tree.lines import Line
from pokereval.solver._tree.paths import Path, read_steps
from pokereval.solver._tree.sizes import MOST_CHIPS

_DEEPEST = 10**4  # pots
MOST_PLAYERS = 1000
HOUSE_KEYS = ("rake", "rake_cap", "ranking")  # which rules have too
NO_LIMIT = holdem(blinds=(1, 1))


def read_chips(name: str, given: float, least: int = 1) -> int:
    if hasattr(given, "__index__"):
        return whole_number(name, given, least, MOST_CHIPS)
    chips = real_number(name, given, 0, MOST_CHIPS)
    if not chips.is_integer():
        raise PokerError(
            f"{name} must be a whole number of chips, not {chips}: "
            "count in smaller chips, such as 100 to a big blind"
        )
    return whole_number(name, int(chips), least, MOST_CHIPS)


def read_board(board: Cards, ranking: Ranking) -> tuple[Card, ...]:
    if ranking.decks > 1:
        raise PokerError("the solver needs a ranking with one deck")
    cards = parse_cards(board)
    if not 3 <= len(cards) <= 5:
        raise PokerError(f"the board must have 3 to 5 cards, not {len(cards)}")
    check_in_deck(cards, ranking)
    jokers = iter(CARDS[JOKER:])
    return tuple(card if card < JOKER else next(jokers) for card in cards)


def read_range(name: str, given: Range | str, ranking: Ranking) -> Range:
    with errors_of(name):
        if not isinstance(given := range_if_weights(given), Range | str):
            raise wrong_type(name, "a Range, its text or its weights", given)
        return range_under(ranking, given)


def read_stacks(stack: float | Sequence[float]) -> tuple[int, int]:
    if isinstance(stack, str | Mapping):
        raise wrong_type("stack", "a number, or a list of two for oop and ip", stack)
    is_pair = isinstance(stack, Iterable) and getattr(stack, "shape", None) != ()
    given: list[Any] = short_list("stack", stack, 100) if is_pair else [stack] * 2  # type: ignore[arg-type]
    if len(given) != 2:
        raise PokerError(f"stack must be one number, or two for oop and ip, not {len(given)}")
    # Whoever has bet may have nothing behind.
    oop, ip = (read_chips("stack", each, least=0) for each in given)
    return oop, ip


def read_house(rules: Rules | None, rake: Any, rake_cap: Any, ranking: Any) -> dict[str, Any]:
    house: dict[str, Any] = {
        "rake": None if rake is None else read_rake(rake),
        "rake_cap": None if rake_cap is None else real_number("rake_cap", rake_cap, 0, MOST_CHIPS),
        "ranking": None if ranking is None else as_ranking(ranking),
    }
    if rules is not None:
        check_solvable(rules)
    for key, given in house.items():
        usual = getattr(rules or NO_LIMIT, key)
        if given is None or given == usual:
            house[key] = usual
        elif rules:
            raise PokerError(f"{key} is {given}, but the rules have {usual}: change them")
    if house["rake_cap"] and not house["rake"]:
        raise PokerError('rake_cap needs a rake, such as rake="5%"')
    return house | {"rules": rules}


def read_prizes(others: Any, payouts: Any, rules: Rules | None, seats: int = 2) -> dict[str, Any]:
    listed = short_list("others", others, MOST_PLAYERS)
    stacks = tuple(filter(None, (read_chips("each of others", each, least=0) for each in listed)))
    if payouts is None:
        if stacks:
            raise PokerError("others are counted only for prizes, so they need payouts")
        return {"others": (), "payouts": None}
    listed = short_list("payouts", payouts, MOST_PLAYERS)
    prizes = tuple(real_number("each of payouts", each, 0, MOST_CHIPS) for each in listed)
    if not any(prizes[: seats + len(stacks)]):
        raise PokerError(f"payouts have no prize for any of the {seats + len(stacks)} players")
    if rules and rules.runs > 1:
        raise PokerError("the solver cannot value prizes where the board is run more than once")
    return {"others": stacks, "payouts": prizes}


def read_after(after: Path) -> list[Action]:
    """The pot already has these chips, so no size can go by it."""
    made: list[Action] = []
    for step in read_steps(after):
        amount = isinstance(step, str) and re.fullmatch(r"(?:bet|raise)[\sto]*([0-9]+)", step)
        move = raise_to(int(amount[1])) if amount else CALL if step == "check" else step
        if isinstance(move, str) or not (move.kind == "raise" or (move == CALL and not made)):
            raise PokerError(
                'after must leave the street open and give amounts, as "check, bet 66" does: '
                f"its step {len(made) + 1} is {quoted(step)}"
            )
        made.append(move)
    return made


def read_lines(name: str, lines: Iterable[Path], most: int = MOST_LINES) -> list[Path]:
    return short_list(name, [lines] if isinstance(lines, str) else lines, most)


def street_start(
    rules: Rules, street: int, pot: int, stacks: tuple[int, int], made: list[Action]
) -> Line:
    """The street as it began, before these moves put their chips in the pot."""
    bets = {turn % 2: move.amount for turn, move in enumerate(made)}
    before = tuple(stack + bets.get(seat, 0) for seat, stack in enumerate(stacks))
    if (pot := pot - sum(bets.values())) < 1:
        raise PokerError("pot must have the chips of after, and those from before the street too")
    if not min(before):
        raise PokerError(f"stack must be from 1 to {MOST_CHIPS:,}, not 0")
    if min(before) > _DEEPEST * pot:
        raise PokerError(f"the stack may be at most {_DEEPEST:,} times the pot")
    return Line.from_street(rules, street, pot, before)


def read_method(compress: bool, symmetry: bool, sample_rivers: int | None) -> Method:
    if sample_rivers is not None:
        sample_rivers = whole_number("sample_rivers", sample_rivers, 1, 50)
    return Method(flag("compress", compress), flag("symmetry", symmetry), sample_rivers)
