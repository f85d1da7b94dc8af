"""The line across the top of the page: each decision with its actions, and each deal."""

from typing import Any

from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import deck_without
from pokereval.solver._reports.chart import read_actions
from pokereval.solver._spots.either import AnyGame, board_in, nodes_of, positions_in
from pokereval.solver._spots.routes import ANY_CARD, route_in
from pokereval.solver._spots.spot import Spot
from pokereval.solver._tree.building import Nodes
from pokereval.solver._tree.lines import Kind
from pokereval.solver._tree.paths import Route, has_decisions, read_steps

Json = dict[str, Any]


def line_through(game: AnyGame, route: Route, further: str) -> list[Json]:
    """The steps to a node, and as many after it as `further` has that are still possible."""
    for step in read_steps(further):
        try:
            route = route_in(game, [*route.steps, step], any_node=True)
        except PokerError:
            break
    return [step_at(game, route, place) for place in range(len(route.positions))]


def step_at(game: AnyGame, route: Route, place: int) -> Json:
    tree, (node, dealt) = nodes_of(game), route.positions[place]
    point, streets = tree.points[node], tree.root.rules.streets
    step = {
        "path": ", ".join(route.steps[:place]),
        "taken": route.steps[place] if place < len(route.steps) else None,
        "pot": point.pot,
    }
    if turn := point.turn:
        who = {"position": positions_in(game)[turn.seat], "stack": point.stacks[turn.seat]}
        return step | who | {"kind": "decision", "actions": actions_at(tree, node)}
    # Before the flop, a game has cards only where it has decisions after them.
    if point.kind is Kind.DEAL and (isinstance(game, Spot) or has_decisions(tree, node)):
        street = streets[point.street + 1]
        left = deck_without(board_in(game, dealt), game.ranking)
        deal = {"street": street.name, "count": street.board, "left": [*map(str, left)]}
        return step | deal | {"kind": "deal"}
    return step | {"kind": "fold" if point.kind is Kind.FOLD else "showdown"}


def actions_at(tree: Nodes, node: int) -> list[Json]:
    """With each bet's size as players would say it."""
    turn, names = tree.turn(node), tree.actions(node)
    big_blind = 0 if tree.points[node].street else tree.root.rules.big_blind

    def size(amount: int) -> str:
        if amount >= turn.all_in:
            return "all-in"
        if big_blind:
            return f"{amount / big_blind:.3g} bb"
        return f"{(amount - turn.call_to) / turn.pot:.0%}"

    return [
        {"name": name, "colour": colour, "size": size(move.amount) if move.amount else ""}
        for (name, _, colour, _), move in zip(
            read_actions(dict.fromkeys(names, 0)), tree.moves[node], strict=True
        )
    ]


def by_card(game: AnyGame, line: list[Json], place: int) -> Json | None:
    """The report by card for a place in the line: of the card that is due, or else of the last."""
    deals = [number for number, step in enumerate(line[: place + 1]) if step["kind"] == "deal"]
    if not deals or line[deals[-1]]["count"] > 1:
        return None
    steps, deal, tree = [step["taken"] for step in line[:place]], line[deals[-1]], nodes_of(game)
    if deals[-1] == place:
        steps.append(deal["left"][0])
    node = route_in(game, steps, any_node=True).end.node
    while len(tree.moves[node]) == 1:  # a forced check is the same on every card
        steps, node = [*steps, *tree.actions(node)], tree.first_child[node]
    steps[deals[-1]] = ANY_CARD
    turn = tree.points[node].turn
    return {
        "path": ", ".join(steps),
        "street": deal["street"],
        "card": deal["taken"] if deals[-1] < place else None,
        "position": turn and positions_in(game)[turn.seat],
    }
