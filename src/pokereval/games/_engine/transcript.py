"""A hand as its rules, cards and actions. That is what a pickle holds, and what a record tells."""

from collections.abc import Mapping, Sequence
from typing import Any

from pokereval._cards.cards import CARDS
from pokereval._checks.errors import PokerError
from pokereval.games._engine.card_source import Dealer, Held, RecordedDealer
from pokereval.games._engine.position import Position, known
from pokereval.games._engine.state import State
from pokereval.games._rules.actions import Action, raise_to
from pokereval.games._rules.rules import Rules

Ids = Sequence[int | None]


def follow(state: State, seat: int, action: Action) -> None:
    """Apply a recorded action. A record may know what the engine cannot, or be laxer than it."""
    betting = state._betting
    if seat != betting.actor and betting.actor is not None and seat in betting.waiting:
        # Up cards that the record lacks decided who opens.
        up_cards = state.up_cards
        if any(None in up_cards[each] for each in betting.live) and betting.nobody_has_acted():
            betting.start_from(seat)
    if seat != betting.actor:
        turn = (
            "the betting is over" if betting.actor is None else f"it is seat {state.actor}'s turn"
        )
        raise PokerError(f"seat {seat} cannot act: {turn}")

    if action.kind == "raise" and (least := betting.legal.min_to) and action.amount < least:
        size = action.amount - betting.price
        over_a_straddle = (
            not state.street
            and 0 < betting.price == state.rules._forced_bets(len(betting.bets)).price
        )
        if over_a_straddle and size >= state.rules.streets[0].bet:
            betting.full_raise = size  # some houses let the big blind set the size of a raise
        # Less than a full raise will do if it is all that anyone can call.
        if size == betting.full_raise or action.amount >= betting.most_callable(seat):
            betting.legal = betting.legal._replace(min_to=action.amount, step=1)
    state.apply(action)


def transcript(position: Position) -> dict[str, Any]:
    actions: list[tuple[int | None, str, int | Ids]] = []
    mucks = []
    for kind, seat, amount, cards in position.history:
        if kind in ("check", "call", "bring-in", "fold"):
            actions.append((seat, "fold" if kind == "fold" else "call", 0))
        elif kind in ("bet", "raise"):
            actions.append((seat, "raise", amount))
        elif kind == "draw":
            actions.append((seat, kind, _ids(cards)))
        elif kind == "muck":
            mucks.append(seat)
    return {
        "rules": position._rules,
        "stacks": position._start,
        "cards": [_ids(cards) for cards in (*position._dealt, position._board)],
        "actions": actions,
        "mucks": mucks,
        "shows": {seat: _ids(cards) for seat, cards in position._shown.items()},
    }


def play_transcript(
    rules: Rules,
    stacks: tuple[int, ...],
    cards: Sequence[Ids],
    actions: Sequence[tuple[int, str, Any]],
    mucks: Sequence[int],
    shows: Mapping[int, Ids],
) -> State:
    shown = {seat: _held(ids) for seat, ids in shows.items()}
    state = State(rules, stacks, RecordedDealer([*map(_held, cards)], tuple(mucks), shown))
    for seat, kind, detail in actions:
        if kind == "draw":
            follow(state, seat, Action(kind, 0, _held(detail)))  # type: ignore[arg-type]
        else:
            follow(state, seat, raise_to(detail) if kind == "raise" else Action(kind))
    return state


def state_fields(state: State) -> dict[str, Any]:
    """The transcript, and the cards to come: those fixed, and the stub in dealing order."""
    dealer = state._dealer
    if isinstance(dealer, RecordedDealer):
        shows = {seat: _ids(cards) for seat, cards in dealer.shows.items()}
        script = [_ids(cards) for cards in dealer.script]
        return transcript(state) | {"cards": script, "mucks": list(dealer.mucks), "shows": shows}
    return transcript(state) | {
        "seed": dealer.seed,
        "fixed": [_ids(cards) for cards in dealer.script],
        "stub": _ids(dealer.copy().take(len(dealer.stub))),
    }


def restore_state(
    seed: int | None = None, fixed: Sequence[Ids] = (), stub: Ids = (), **fields: Any
) -> State:
    state = play_transcript(**fields)
    if seed is not None:
        state._dealer = Dealer(seed, [*map(_held, fixed)], list(known(_held(stub))), 0)
    return state


def _ids(cards: Sequence[int | None]) -> Ids:
    return [None if card is None else int(card) for card in cards]


def _held(ids: Ids) -> Held:
    return tuple(None if card is None else CARDS[card] for card in ids)
