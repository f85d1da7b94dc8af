"""The figures of each screen, from the same reports and charts that the library gives."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import floor, log10

import numpy as np

from pokereval._cards.cards import format_cards
from pokereval._checks.arguments import Progress, one_of
from pokereval._checks.errors import PokerError
from pokereval._ranges.combos import MEMBERS, PAIRS
from pokereval._ranges.holdem.range import Range
from pokereval.solver._reports.chart import LEAST_SHOWN, SHOWN, Chart, bands_of, read_actions
from pokereval.solver._reports.holding import Holding, Row
from pokereval.solver._solution.captions import chart_at, notes_on
from pokereval.solver._solution.node import Node, holdings_of
from pokereval.solver._solution.solution import Solution, work_of
from pokereval.solver._solving.folder import ACTION
from pokereval.solver._solving.summary import in_order
from pokereval.solver._spots.classes import Combos, classes_on, has_classes
from pokereval.solver._spots.either import AnyGame, board_in, nodes_of
from pokereval.solver._spots.routes import ANY_CARD, route_in
from pokereval.solver._spots.spot import Spot
from pokereval.solver._tree.paths import read_steps
from pokereval.solver._viewer.line import Json, by_card, line_through
from pokereval.solver._viewer.study import Opened, Study

Query = Mapping[str, str]

_UNKNOWN = np.full(len(PAIRS), np.nan)


def node_screen(study: Study, query: Query, progress: Progress) -> Iterator[Json]:
    """Where values must first be sampled, the strategy comes ahead of them."""
    opened = study.open(query.get("file", ""))
    game = opened.solution.spot
    route = route_in(game, query.get("path", ""), any_node=True)
    node, line = opened.node(route, progress), line_through(game, route, query.get("further", ""))
    here = len(route.steps)
    classes = classes_on(node.board, game.ranking) if has_classes(node.board, game.ranking) else {}
    shown = _shown_players(node, line[:here], query.get("versus", ""))
    screen = {
        **_about(opened),
        "path": node.path,
        "board": format_cards(node.board),
        "line": line,
        "here": here,
        "byCard": by_card(game, line, here),
        "chance": node.chance,
        "notes": _notes(node, opened.solution, query.get("show")),
        "live": list(holdings_of(node)),
        "hasClasses": bool(classes),
        "class": query.get("class") if query.get("class") in classes else None,
    }
    if not isinstance(game, Spot) and (node.path, *shown) not in opened.measured:
        players = [_player(node, name, classes, query, is_measured=False) for name in shown]
        yield screen | {"players": players, "measuring": True}
    players = [_player(node, name, classes, query, is_measured=True) for name in shown]
    opened.measured.add((node.path, *shown))
    yield screen | {"players": players, "measuring": False}


def cards_screen(study: Study, query: Query, progress: Progress) -> Iterator[Json]:
    solution, path = study.open(query.get("file", "")).solution, query.get("path", "")
    rows = solution.runouts(path, progress=progress)
    steps = [str(step) for step in read_steps(path)]
    for row in rows:
        row["path"] = ", ".join(row["card"] if step == ANY_CARD else step for step in steps)
    yield _table(rows)


def flops_screen(study: Study, query: Query, progress: Progress) -> Iterator[Json]:
    """A folder's table at one of the decisions that it has."""
    if study.folder is None:
        raise PokerError(f"{study.name} is not a folder")
    rows = study.rows()
    paths = list(dict.fromkeys(_path_of(key) for row in rows for key in row))
    path = asked if (asked := query.get("path", "")) in paths else ""
    kept = [
        {key.rpartition(": ")[2]: each for key, each in row.items() if _path_of(key) == path}
        | {key: row.get(key) for key in ("board", "weight", "file")}
        for row in rows
    ]
    pot = max((abs(row["ev_oop"]) + abs(row["ev_ip"]) for row in rows), default=1)
    yield {"name": study.name, "paths": paths, "path": path, "decimals": _decimals(pot)} | _table(
        kept
    )


def _path_of(column: str) -> str:
    return column.rpartition(": ")[0]


def _table(rows: list[Row]) -> Json:
    names = in_order(key for row in rows for key in row if ACTION.fullmatch(key))
    actions = read_actions(dict.fromkeys(names, 0))
    for row in rows:
        row["bands"] = bands_of(actions, [row.get(name, 0) for name in names]) if names else []
    return {"actions": [each._asdict() for each in actions], "rows": rows}


def _notes(node: Node, solution: Solution, show: str | None) -> list[str]:
    holdings = holdings_of(node).values()
    notes = {
        "It was solved on arrival.": node.solved_on_arrival,
        "It has a lock.": any(lock.route.text == node.path for lock in work_of(solution).locks),
        "Its figures suppose that every hand came.": not all(each.reach.any() for each in holdings),
        "There is equity only once two players are left.": show == "equity" and len(holdings) != 2,
    }
    return notes_on(node, solution.spot) + [note for note, is_so in notes.items() if is_so]


def _about(opened: Opened) -> Json:
    solution, game = opened.solution, opened.solution.spot
    root = nodes_of(game).points[0]
    start = {"street": nodes_of(game).root.rules.streets[root.street].name, "pot": root.pot}
    worth = sum(game.payouts) / 100 if game.payouts else root.pot
    return {
        "name": opened.name,
        "quality": _quality(solution),
        "start": start | {"cards": format_cards(board_in(game))},
        "setting": _setting(game),
        "inPrizes": bool(game.payouts),
        "decimals": _decimals(worth),
    }


def _setting(game: AnyGame) -> str:
    if isinstance(game, Spot):
        return game.after and f"After {game.after}"
    blinds = "/".join(f"{each:,}" for each in game.rules.blinds)
    return f"{len(game.stacks)} seats{blinds and f', at {blinds}'}"


def _quality(solution: Solution) -> str:
    after = f"after {solution.iterations:,} iterations"
    if not isinstance(solution.spot, Spot):
        how = "Exact" if solution.exact else "Sampled, so its values are estimates,"
        return f"{how} {after} of {solution.spot.rules}"
    rivers = "" if solution.exact else f", on {solution.sample_rivers} sampled rivers a turn"
    return f"Exploitable by {solution.exploitability:.2%} of the pot {after}{rivers}"


def _decimals(pot: float) -> int:
    return min(max(3 - floor(log10(pot or 1)), 0), 6)


def _shown_players(node: Node, earlier: list[Json], versus: str) -> list[str]:
    """Two at most: the one who acts, and the one asked for, or else the last to bet or to act."""
    live = list(holdings_of(node))
    bettors = [each["position"] for each in earlier if each["taken"].startswith(("bet", "raise"))]
    wanted = dict.fromkeys([node.position, versus, *reversed(bettors), "BB", *reversed(live)])
    return sorted([name for name in wanted if name in live][:2], key=live.index)


def _player(
    node: Node, name: str, classes: dict[str, Combos], query: Query, is_measured: bool
) -> Json:
    whole, show = holdings_of(node)[name], one_of("show", query.get("show", "strategy"), SHOWN)
    if not is_measured:
        whole = replace(whole, equities=lambda: _UNKNOWN, values=lambda: _UNKNOWN)
    in_class, tab = classes.get(query.get("class", ""), 1.0), query.get("tab")
    taking = whole
    if (action := query.get("action")) in whole.actions:
        is_it = np.array(whole.actions) == action
        only_it = is_it[:, None] + whole.strategy * 0
        taking = replace(whole.only(whole.strategy[is_it][0]), strategy=only_it)
    holding = taking.only(in_class)
    chart = chart_at(node, None, holding, show)
    figures, error = holding.figures(), None
    if is_measured and taking is whole and not np.ndim(in_class):
        figures["ev"], error = node.ev(name), node.ev_stderr(name)
    return {
        "position": name,
        "acts": name == node.position,
        "paid": whole.paid,
        "combos": float(holding.reach.sum()),
        **figures,
        "stderr": error,
        "range": _text_of(holding),
        "mix": _mix(whole.only(in_class)),
        "grid": _grid(chart),
        "classes": _table([] if tab in ("equity", "cards") else taking.by_class(classes)),
        "curve": _curve(holding) if tab == "equity" else [],
        "hand": _combos(node if is_measured else None, whole, holding, query.get("hand", "")),
    }


def _text_of(holding: Holding) -> str:
    """Little of a range comes to a late decision, and rounding must not lose that."""
    most = holding.reach.max()
    digits = min(3 + floor(-log10(most or 1)), 30)
    return Range.from_weights(holding.reach).text(digits) if most else ""


def _mix(holding: Holding) -> Json:
    shares = holding.frequencies()
    combos = np.nan_to_num(holding.strategy) @ holding.reach
    return {
        "shares": list(shares.values()),
        "combos": combos.tolist(),
        "bands": bands_of(read_actions(shares), list(shares.values())),
    }


def _grid(chart: Chart) -> Json:
    rows = [
        [
            {"hand": cell.hand, "blocked": not cell.combos, **chart.paint(cell)._asdict()}
            for cell in row
        ]
        for row in chart.rows
    ]
    is_strategy = chart.shows == "strategy"
    full = chart.fullest if is_strategy and chart.zoom > 1 else None
    return {"rows": rows, "key": None if is_strategy else chart.key(), "full": full}


def _curve(holding: Holding) -> list[tuple[float, float, str]]:
    """From the weakest combo: the part of the range that ends with it, its equity and its name."""
    equities = holding.equities()
    here = np.flatnonzero((holding.reach > 1e-4 * holding.reach.max()) & ~np.isnan(equities))
    here = here[np.argsort(equities[here], kind="stable")]
    parts = np.cumsum(holding.reach[here]) / (holding.reach[here].sum() or 1)
    return list(
        zip(parts.tolist(), equities[here].tolist(), map(_name, here.tolist()), strict=True)
    )


def _combos(measured: Node | None, whole: Holding, shown: Holding, hand: str) -> list[Json]:
    """The combos of one starting hand that the player began with, and that the board leaves."""
    by_action = errors = whole.strategy * np.nan
    if measured and whole.actions:
        by_action, errors = measured.values, measured.stderr
    actions = read_actions(whole.frequencies())
    return [
        {
            "cards": _name(combo),
            "isShown": bool(shown.reach[combo] > LEAST_SHOWN * shown.reach.max()),
            "reach": float(whole.reach[combo]),
            "equity": float(whole.equities()[combo]),
            "ev": float(whole.values()[combo]),
            "shares": (shares := whole.strategy[:, combo].tolist()),
            "values": by_action[:, combo].tolist(),
            "errors": errors[:, combo].tolist(),
            "bands": bands_of(actions, shares),
        }
        for combo in reversed(MEMBERS.get(hand, []))
        if whole.held[combo]
    ]


def _name(combo: int) -> str:
    return format_cards(PAIRS[combo][::-1])
