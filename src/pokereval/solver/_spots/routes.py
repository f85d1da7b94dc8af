"""Finds the node of a `Spot` or a `Preflop` game that a path names, or that a hand has come to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any

from pokereval._cards.cards import CARDS, JOKER, Card, format_cards, parse_cards
from pokereval._checks.errors import PokerError, errors_of
from pokereval._ranking.ranking import deck_without
from pokereval.games import CALL, FOLD, Action, Rules, State, View, raise_to
from pokereval.solver._spots.arguments import read_after
from pokereval.solver._spots.either import AnyGame, board_in, nodes_of
from pokereval.solver._spots.live_hands import LiveStreet, read_street
from pokereval.solver._spots.preflop import Preflop, hand_game_of
from pokereval.solver._spots.spot import Spot, tree_of
from pokereval.solver._tree.lines import Kind
from pokereval.solver._tree.paths import (
    Path,
    Route,
    Step,
    check_is_decision,
    follow,
    place_after,
    read_steps,
)

ANY_CARD = "*"


def route_in(game: AnyGame, place: Path | View | State, any_node: bool = False) -> Route:
    """The route to a decision, or with `any_node` also to a deal or an ending."""
    if isinstance(game, Spot):
        return _route_in_spot(game, place, any_node)
    return _route_from_blinds(game, place, any_node)


def routes_in(game: AnyGame, path: Path, any_node: bool = False) -> dict[tuple[Card, ...], Route]:
    """A route for each card that a "*" can be, by those cards and from the highest."""
    steps: list[Step] = [*read_steps(path)]
    if ANY_CARD not in steps:
        return {(): route_in(game, path, any_node)}
    place, tree = steps.index(ANY_CARD), nodes_of(game)
    before = route_in(game, steps[:place], any_node=True)
    point = tree.points[before.end.node]
    if point.kind is not Kind.DEAL or not point.street:
        cause = "the flop is three cards" if point.kind is Kind.DEAL else "no card is due"
        raise PokerError(f"{place_after(before.steps)}, {cause}: * stands for a turn or a river")
    seen = list(board_in(game, before.end.dealt))
    for step in steps[place:]:
        with suppress(ValueError, TypeError):  # most steps are not cards
            seen += parse_cards(step)  # type: ignore[arg-type]
    found: dict[tuple[Card, ...], Route] = {}
    for card in sorted(deck_without(seen, game.ranking), reverse=True):
        steps[place] = card = CARDS[min(card, JOKER)]
        found |= {(card, *rest): each for rest, each in routes_in(game, steps, any_node).items()}
    return found


def _route_in_spot(spot: Spot, place: Path | View | State, any_node: bool = False) -> Route:
    tree = tree_of(spot)
    if not isinstance(place, View | State):
        route = follow(place, tree, spot.board, spot.ranking)
        if not any_node:
            check_is_decision(route, tree)
        return route
    live = read_street(place, len(spot.board) - 2)
    try:
        route = _route_in_spot(spot, _steps_in_spot(spot, live, place.rules))
        for move in tree.moves[route.end.node]:
            if move.amount and move.amount not in place.legal.raises:
                raise PokerError(
                    f"its tree has a bet of {move.amount}, where one may {place.legal}"
                )
    except PokerError as error:
        raise PokerError(
            f"this spot does not fit the hand: {error}. Spot.from_view makes one that does"
        ) from None
    return route


def _steps_in_spot(spot: Spot, live: LiveStreet, rules: Rules) -> list[Action | Card]:
    """What has happened in a hand since the start of its spot."""
    root, made = tree_of(spot).root, read_after(spot.after)

    def facts(board: Iterable[Card], pot: int, stacks: Sequence[int], rules: Any) -> dict[str, Any]:
        found = {
            "board": format_cards(sorted(board)),
            "ranking": rules.ranking,
            "pot as the street began": pot,
            # Chips that cannot be called matter only to prizes.
            "stack as the street began": tuple(stacks) if spot.payouts else min(stacks),
        }
        return found | {key: getattr(rules, key) for key in ("rake", "rake_cap") if spot.rules}

    ours = facts(spot.board, root.forced.dead_money, root.starting_stacks, spot)
    theirs = facts(live.board, live.pot, live.stacks, rules)
    for key in ours:
        if ours[key] != theirs[key]:
            raise PokerError(f"its {key} is {ours[key]}, and the hand's is {theirs[key]}")
    if spot.rules and spot.rules.limit != rules.limit:
        raise PokerError(f"it is {spot.rules}, and the hand is {rules}")
    if spot.payouts and (lacking := Counter(live.folded_stacks) - Counter(spot.others)):
        raise PokerError(f"its others lack the stack of {min(lacking)} of a seat that folded")
    if live.steps[: len(made)] != made:
        raise PokerError(f"it starts after {spot.after!r}, which the hand has not had")
    return live.steps[len(made) :]


def _route_from_blinds(game: Preflop, place: Path | View | State, any_node: bool = False) -> Route:
    known = hand_game_of(game)
    if isinstance(place, View | State):
        if place.actor is None:
            raise PokerError("this hand is over, and nobody has a decision")
        with errors_of("this game does not fit the hand"):
            return _route_from_blinds(game, _steps_from_blinds(game, place))
    route = follow(place, known.tree, (), game.ranking)
    if route.end.dealt and not known.has_buckets:
        raise PokerError(
            "this game has no betting after the flop: spot_after gives a spot that has"
        )
    if not any_node:
        check_is_decision(route, known.tree)
    return route


def _steps_from_blinds(game: Preflop, view: View | State) -> list[Action | Card]:
    if view.rules != game.rules:
        names = [each.name for each in fields(game.rules)]
        differs = next(
            (
                each
                for each in names
                if getattr(game.rules, each) != getattr(view.rules, each, None)
            ),
            "name",
        )
        ours, theirs = (getattr(each.rules, differs, None) for each in (game, view))
        raise PokerError(f"its rules have {differs}={ours!r}, and the hand's have {theirs!r}")
    if view.starting_stacks != game.stacks:
        ours, theirs = list(game.stacks), list(view.starting_stacks)
        raise PokerError(f"its stacks are {ours}, and the hand's are {theirs}")
    steps: list[Action | Card] = []
    for kind, _, amount, cards in view.history:
        if kind in ("bet", "raise"):
            steps.append(raise_to(amount))
        elif kind in ("fold", "check", "call"):
            steps.append(FOLD if kind == "fold" else CALL)
        elif kind == "board":
            steps += [card for card in cards if card is not None]
    return steps
