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
_RATES = (
    ("vpip", "VPIP", "VPIP"),
    ("pfr", "PFR", "PFR"),
    ("three_bet", "3-bet", "3-bet"),
    ("c_bet", "C-bet", "C-bet"),
    ("went_to_showdown", "Went to showdown", "WTSD"),
    ("won_at_showdown", "Won at showdown", "W$SD"),
)
_AMOUNTS = [figure for figure, _, _ in _RESULTS]
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def _in_one_unit(players: Mapping[str, PlayerStats]) -> Iterator[tuple[str, PlayerStats]]:
    for key, player in players.items():
        for part in player.by_unit.values():
            yield key, part


def show_tables(players: Mapping[str, PlayerStats], by_position: bool) -> None:
    """One player reads down the page. Several, or one's positions, are compared across it."""
    if by_position or len(players) == 1:
        for key, part in _in_one_unit(players):
            sites = f" on {', '.join(part.sites)}" if part.sites and key == part.name else ""
            print(printable(f"{key}{sites}, in {part.unit}"), end="\n\n")
            if by_position:
                _show_across("Position", [*part.by_position.items(), ("All", part)])
            else:
                _show_down(part)
        return
    by_unit: dict[str, list[tuple[str, PlayerStats]]] = {}
    for key, part in _in_one_unit(players):
        by_unit.setdefault(part.unit, []).append((key, part))
    for unit, parts in by_unit.items():
        print(printable(f"In {unit}"), end="\n\n")
        _show_across("Player", sorted(parts, key=lambda pair: -pair[1].hands))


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
    habits = new_table(heading, *(f">{short}" for _, _, short in _RATES))
    for label, part in parts:
        name = Text(printable(label))
        results.add_row(name, f"{part.hands:,}", *_amounts(part, decimals))
        rates = (getattr(part, figure) for figure, _, _ in _RATES)
        habits.add_row(name, *(f"{_percent(rate)} ({rate.chances:,})" for rate in rates))
    for table in (results, habits):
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


def players_json(players: Mapping[str, PlayerStats], by_position: bool) -> list[dict[str, Any]]:
    """An object for each player and unit."""
    found = []
    for _, part in _in_one_unit(players):
        entry = {"name": part.name, "sites": part.sites, "unit": part.unit, **_figures_json(part)}
        if by_position:
            entry["positions"] = {
                position: _figures_json(each) for position, each in part.by_position.items()
            }
        found.append(entry)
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


def write_csv(players: Mapping[str, PlayerStats], by_position: bool) -> None:
    """A line for each player and unit, or for each of their positions. No line sums others."""
    table = csv.writer(sys.stdout, lineterminator="\n")
    rates = [figure + end for figure, _, _ in _RATES for end in ("", "_count", "_chances")]
    labels = ["name", "site", "unit", *["position"] * by_position]
    table.writerow([*labels, "hands", "all_ins", *_AMOUNTS, *rates])
    for _, part in _in_one_unit(players):
        who = [_as_text(each) for each in (part.name, ", ".join(part.sites), part.unit)]
        if by_position:
            table.writerows([*who, name, *_cells(each)] for name, each in part.by_position.items())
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
