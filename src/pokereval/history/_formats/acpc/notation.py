"""ACPC's text for the betting and the cards, such as `r300c/cr900f` and `AsKd|/2c7h9s`."""

import re
from collections.abc import Iterable

from pokereval._cards.cards import Card, parse_cards
from pokereval._checks.errors import PokerError, quoted
from pokereval.games import CALL, FOLD, Action, State, View, raise_to
from pokereval.games._engine.card_source import BOARD, Held, RecordedCards
from pokereval.games._engine.state import recorded_state
from pokereval.games._engine.transcript import follow
from pokereval.history._formats.acpc.game import HOUSE, MOST_ACTIONS, Game

LONGEST_LINE = 4096  # with its ending

_ACTION = re.compile(r"[fc]|r[0-9]{0,10}")
_CARD = "(?:[2-9TJQKA][cdhs])"
_HOLE = f"(?:{_CARD}{{2}})?"
_CARDS = re.compile(rf"{_HOLE}(?:\|{_HOLE})+(?:/{_CARD}{{3}}(?:/{_CARD}){{0,2}})?")
_LETTERS = {"fold": "f", "check": "c", "call": "c"}


def read_action(text: str, hand: State | View) -> Action:
    """What the actor means, which need not be legal."""
    seat, is_limit = hand.actor, hand.rules.limit == "fixed"
    if seat is None:
        raise PokerError(f"{quoted(text)} comes after the end of the betting")
    if not _ACTION.fullmatch(text) or (text[0] == "r" and is_limit != (text == "r")):
        example = "r" if is_limit else "a raise such as r250"
        raise PokerError(f"{quoted(text)} is not an action of {hand.rules}: use f, c or {example}")
    if text[0] != "r":
        return FOLD if text == "f" else CALL
    if is_limit:
        full = max(hand.bets) + hand.rules.streets[hand.street].bet
        return raise_to(min(full, hand.stacks[seat] + hand.bets[seat]))
    return raise_to(max(int(text[1:]) - _paid_earlier(hand, seat), 0))


def write_action(action: Action, hand: State | View) -> str:
    """The actor's decision. A raise is to a total for the whole hand."""
    assert hand.actor is not None
    if action.kind != "raise":
        return _LETTERS[action.kind]
    total = action.amount + _paid_earlier(hand, hand.actor)
    return "r" if hand.rules.limit == "fixed" else f"r{total}"


def as_acpc_allows(action: Action, view: View) -> Action:
    """A call in place of an action that only the engine allows, as a dealer would make it."""
    if type(action) is not Action:
        return action
    if action.kind == "fold" and not view.legal.call:
        return CALL
    if action.kind == "raise" and action.amount in view.legal.raises:
        this_round, cap = write_betting(view).rpartition("/")[2], view.rules.cap
        # Even the shortest all-in counts toward the cap, and everyone needs room to answer.
        is_capped = cap is not None and this_round.count("r") + (view.street == 0) >= cap
        if is_capped or len(_ACTION.findall(this_round)) + len(view.stacks) > MOST_ACTIONS:
            return CALL
    return action


def not_legal(text: str, hand: State | View) -> PokerError:
    """The refusal of an action, with the choices in the same notation."""
    legal = hand.legal
    ends = [raise_to(each) for each in (legal.min_to, legal.max_to) if each is not None]
    raises = " to ".join(dict.fromkeys(write_action(each, hand) for each in ends))
    choices = ", ".join(filter(None, ["f" * bool(legal.call), "c", raises]))
    return PokerError(f"{quoted(text)} is not legal: position {hand.actor} has {choices}")


def write_betting(hand: State | View) -> str:
    text, earlier, price = "", 0, hand.rules.big_blind
    for kind, _, amount, _ in hand.history:
        if kind == "street" and amount:
            text, earlier, price = text + "/", earlier + price, 0
        elif kind in ("bet", "raise"):
            text += "r" if hand.rules.limit == "fixed" else f"r{earlier + amount}"
            price = amount
        else:
            text += _LETTERS.get(kind, "")
    return text


def write_cards(view: View) -> str:
    """All that the view's seat may see, and no more."""
    board = view.board
    streets = filter(None, [board[:3], board[3:4], board[4:]])
    return "/".join(["|".join(map(_joined, view.hands)), *map(_joined, streets)])


def play_out(game: Game, betting: str, cards: str, seed: int = 0) -> State:
    """The hand that the texts tell of. `seed` is for `View.rng`."""
    source = RecordedCards(_read_cards(cards, len(game.stacks)))
    source.seed = seed
    state = recorded_state(game.rules, game.stacks, source)
    for text in _ACTION.findall(betting):
        action, seat = read_action(text, state), state.actor
        assert seat is not None
        if action == FOLD and not state.legal.call:
            raise not_legal(text, state)
        try:
            follow(state, seat, action, HOUSE)
        except PokerError:
            raise not_legal(text, state) from None
    if (expected := write_betting(state)) != betting:
        raise PokerError(f"the betting {quoted(betting)} would be {quoted(expected)}")
    if cards.count("/") != state.street or state.board != source.fixed[BOARD]:
        raise PokerError(f"the board of {quoted(cards)} does not fit the betting")
    if state.actor is None and len(state.live) > max(len(state.shown), 1):
        raise PokerError(f"{quoted(cards)} hides a hand at the showdown")
    return state


def _read_cards(text: str, seats: int) -> list[Held]:
    """By seat, and last for the board."""
    if not _CARDS.fullmatch(text):
        raise PokerError(f"{quoted(text)} is not the cards of a hand of hold'em")
    holes, _, board = text.partition("/")
    groups = [tuple(parse_cards(each)) for each in (*holes.split("|"), board.replace("/", ""))]
    if len(groups) != seats + 1:
        raise PokerError(f"{quoted(text)} has {len(groups) - 1} seats, and the game has {seats}")
    dealt = [card for group in groups for card in group]
    if len(set(dealt)) < len(dealt):
        raise PokerError(f"{max(dealt, key=dealt.count)} appears twice")
    return [*(each or (None, None) for each in groups[:BOARD]), groups[BOARD]]


def _paid_earlier(hand: State | View, seat: int) -> int:
    return hand.starting_stacks[seat] - hand.stacks[seat] - hand.bets[seat]


def _joined(cards: Iterable[Card | None]) -> str:
    return "".join(str(card) for card in cards if card is not None)
