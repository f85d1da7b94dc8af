"""Players' statistics as tables, CSV and JSON."""

from __future__ import annotations

import csv
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from rich.text import Text

from pokereval.cli._terminal.output import console, new_table, printable

if TYPE_CHECKING:
    from pokereval.history import PlayerStats, Rate

# Each figure's attribute, its name, and its name at the head of a column.
_RESULTS = (
    ("net", "Net", "Net"),
    ("bb_per_100", "Big blinds per 100 hands", "bb/100"),
    ("all_in_adjusted_net", "All-in adjusted net", "Adj. net"),
    ("all_in_adjusted_bb_per_100", "All-in adjusted, per 100", "Adj. bb/100"),
    ("showdown_net", "Showdown net", "Showdown"),
    ("non_showdown_net", "Non-showdown net", "Non-SD"),
)
_BEFORE_THE_FLOP = (
    ("vpip", "VPIP", "VPIP"),
    ("pfr", "PFR", "PFR"),
    ("three_bet", "3-bet", "3-bet"),
    ("fold_to_three_bet", "Fold to 3-bet", "F3-bet"),
    ("four_bet", "4-bet", "4-bet"),
)
_TO_THE_FLOP = (
    ("steal", "Steal", "Steal"),
    ("fold_to_steal", "Fold to steal", "F-steal"),
    ("c_bet", "C-bet", "C-bet"),
    ("fold_to_c_bet", "Fold to c-bet", "FC-bet"),
    ("check_raise", "Check-raise", "X-raise"),
)
_LATER = (
    ("turn_c_bet", "Turn c-bet", "Turn CB"),
    ("river_c_bet", "River c-bet", "River CB"),
    ("aggression", "Aggression", "Aggr."),
    ("went_to_showdown", "Went to showdown", "WTSD"),
    ("won_at_showdown", "Won at showdown", "W$SD"),
)
_RATES = (*_BEFORE_THE_FLOP, *_TO_THE_FLOP, *_LATER)
_AMOUNTS = [figure for figure, _, _ in _RESULTS]
_HEADINGS = {"stake": "Big blind"}
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def _kept_apart(players: Mapping[str, PlayerStats]) -> Iterator[tuple[str, PlayerStats]]:
    """Each player's figures for one game in one unit."""
    for key, player in players.items():
        for in_unit in player.by_unit.values():
            for part in in_unit.by_game.values():
                yield key, part


def show_tables(players: Mapping[str, PlayerStats], by: str | None) -> None:
    """One player reads down the page. Several, or one's groups, are compared across it."""
    if by == "game":
        for key, player in players.items():
            for in_unit in player.by_unit.values():
                _show_title(key, in_unit, "")
                _show_across("Game", list(in_unit.by_game.items()))
        return
    apart = list(_kept_apart(players))
    games = {part.game for _, part in apart}
    endings = {game: f": {game}" * (len(games) > 1) for game in games}
    if by or len(players) == 1:
        for key, part in apart:
            _show_title(key, part, endings[part.game])
            if by:
                _show_across(_HEADINGS.get(by, by.title()), [*part.groups.items(), ("All", part)])
            else:
                _show_down(part)
        return
    tables: dict[str, list[tuple[str, PlayerStats]]] = {}
    for key, part in apart:
        tables.setdefault(f"In {part.unit}{endings[part.game]}", []).append((key, part))
    for title, parts in tables.items():
        print(printable(title), end="\n\n")
        _show_across("Player", sorted(parts, key=lambda pair: -pair[1].hands))


def _show_title(key: str, part: PlayerStats, ending: str) -> None:
    sites = f" on {', '.join(part.sites)}" if part.sites and key == part.name else ""
    print(printable(f"{key}{sites}, in {part.unit}{ending}"), end="\n\n")


def _show_down(player: PlayerStats) -> None:
    table = new_table("Figure", ">Value", ">Times", ">Chances")
    table.add_row("Hands", f"{player.hands:,}")
    for (_, name, _), amount in zip(_RESULTS, _amounts(player, _decimals([player])), strict=True):
        table.add_row(name, amount)
    for figure, name, _ in _RATES:
        rate = getattr(player, figure)
        table.add_row(name, _percent(rate), f"{rate.count:,}", f"{rate.chances:,}")
    console().print(table, "")


def _show_across(heading: str, parts: Sequence[tuple[str, PlayerStats]]) -> None:
    decimals = _decimals(part for _, part in parts)
    results = new_table(heading, ">Hands", *(f">{short}" for _, _, short in _RESULTS))
    for label, part in parts:
        results.add_row(Text(printable(label)), f"{part.hands:,}", *_amounts(part, decimals))
    tables = [results]
    for columns in (_BEFORE_THE_FLOP, _TO_THE_FLOP, _LATER):
        tables.append(habits := new_table(heading, *(f">{short}" for _, _, short in columns)))
        for label, part in parts:
            rates = (getattr(part, figure) for figure, _, _ in columns)
            cells = (f"{_percent(rate)} ({rate.chances:,})" for rate in rates)
            habits.add_row(Text(printable(label)), *cells)
    for table in tables:
        table.padding = (0, 0, 0, 1)  # so that most fit 80 columns
        console().print(table, "")


def _decimals(parts: Iterable[PlayerStats]) -> int:
    """As many as the finest amount has, so that a column lines up and nothing exact is rounded."""
    return max(-int(Decimal(part.net).as_tuple().exponent) for part in parts)


def _amounts(part: PlayerStats, decimals: int) -> Iterator[str]:
    for figure in _AMOUNTS:
        places = 2 if figure.endswith("per_100") else decimals
        yield f"{Decimal(getattr(part, figure)):+z,.{places}f}"


def _percent(rate: Rate) -> str:
    return f"{rate:.1%}" if rate.chances else "-"


def players_json(players: Mapping[str, PlayerStats], by: str | None) -> list[dict[str, Any]]:
    """An object for each player, unit and game."""
    found = []
    for _, part in _kept_apart(players):
        entry = {"name": part.name, "sites": part.sites, "unit": part.unit, "game": part.game}
        groups = {label: _figures_json(each) for label, each in part.groups.items()} if by else {}
        key = "positions" if by == "position" else "groups"
        found.append(entry | _figures_json(part) | ({key: groups} if by else {}))
    return found


def _figures_json(part: PlayerStats) -> dict[str, Any]:
    figures: dict[str, Any] = {"hands": part.hands, "all_ins": part.all_ins}
    for figure in _AMOUNTS:
        amount = getattr(part, figure)
        figures[figure] = amount if isinstance(amount, int) else float(amount)
    for figure, _, _ in _RATES:
        rate = getattr(part, figure)
        share = float(rate) if rate.chances else None
        figures[figure] = {"rate": share, "count": rate.count, "chances": rate.chances}
    return figures


def write_csv(players: Mapping[str, PlayerStats], by: str | None) -> None:
    """A line for each player, unit and game, or for each of their groups. No line sums others."""
    table = csv.writer(sys.stdout, lineterminator="\n")
    rates = [figure + end for figure, _, _ in _RATES for end in ("", "_count", "_chances")]
    grouping = [by] if by and by != "game" else []
    table.writerow(
        ["name", "site", "unit", "game", *grouping, "hands", "all_ins", *_AMOUNTS, *rates]
    )
    for _, part in _kept_apart(players):
        who = [_as_text(each) for each in (part.name, ", ".join(part.sites), part.unit, part.game)]
        if grouping:
            table.writerows([*who, name, *_cells(each)] for name, each in part.groups.items())
        else:
            table.writerow([*who, *_cells(part)])


def _cells(part: PlayerStats) -> Sequence[object]:
    cells: list[object] = [part.hands, part.all_ins]
    for figure in _AMOUNTS:
        amount = getattr(part, figure)
        cells.append(f"{amount:z.4f}" if isinstance(amount, float) else f"{Decimal(amount):f}")
    for figure, _, _ in _RATES:
        rate = getattr(part, figure)
        cells += [f"{rate:.4f}" if rate.chances else "", rate.count, rate.chances]
    return cells


def _as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, unless an apostrophe leads."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text
