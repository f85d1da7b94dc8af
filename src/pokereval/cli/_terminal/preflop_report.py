"""What `preflop` and `push-fold` write of a game before the flop, for people and as JSON."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from pokereval.cli._terminal.output import console, new_table
from pokereval.cli._terminal.solution_report import STOPS, solving_progress
from pokereval.solver import Node, Preflop, Solution
from pokereval.solver._spots.preflop import hand_game_of


def while_others_fold(node: Node) -> Iterator[Node]:
    """This decision, and those that follow it before the flop if nobody else plays."""
    while node.actions:
        yield node
        node = node.child(node.moves[0])


def first_in(solution: Solution) -> list[Node]:
    """Each seat's decision when those before it have folded."""
    has_decision = bool(solution.spot.decisions.get("preflop"))
    return list(while_others_fold(solution.node())) if has_decision else []


def answers_to(opener: Node) -> list[Node]:
    """Each later seat's decision against the smallest open, or else the call of a short stack."""
    raises = [move for move in opener.moves if move.kind == "raise"]
    return list(while_others_fold(opener.child(raises[0] if raises else opener.moves[-1])))


def chart_for_each_seat(solution: Solution) -> list[Node]:
    """The big blind is never first in, so its chart is against the last open."""
    nodes = first_in(solution)
    later = answers_to(nodes[-1]) if nodes else []
    return nodes + [node for node in later if all(node.player != each.player for each in nodes)]


def figures_of(
    solution: Solution, game: Preflop, is_interrupted: bool, chip: float = 1
) -> dict[str, Any]:
    """Measuring takes longer than solving, so after Ctrl-C it leaves None for "ev" and its like.

    `chip` is the worth of one in the report.
    """
    figures: dict[str, Any] = {
        "exact": solution.exact,
        "iterations": solution.iterations,
        "stopped": solution.stopped,
        "seed": solution.seed,
        "movement": None if solution.exact else solution.movement,
        "positions": game.positions,
        "stacks": [stack * chip for stack in game.stacks],
        **dict.fromkeys(("exploitability", "exploitability_error", "ev", "stderr")),
    }
    if is_interrupted and not solution.exact:
        return figures
    has_gain, unit = not hand_game_of(game).has_buckets, 1 if game.payouts else chip
    with suppress(KeyboardInterrupt), solving_progress("", "Measuring"):
        figures |= {
            "exploitability": solution.exploitability if has_gain else None,
            "exploitability_error": solution.exploitability_error if has_gain else None,
            "ev": [value * unit for value in solution.ev],
            "stderr": [error * unit for error in solution.stderr],
        }
    return figures


def show_figures(
    figures: dict[str, Any], game: Preflop, opens: dict[Any, Any], chip: float = 1
) -> None:
    """`opens` has how often each seat plays when it is first in."""
    gain, error = figures["exploitability"], figures["exploitability_error"]
    after = f"after {figures['iterations']:,} iterations ({STOPS[figures['stopped']]})"
    if figures["ev"] is None:
        print(f"No values, since Ctrl-C came before they were measured, {after}")
        return
    if gain is None:
        print(f"Movement: {figures['movement']:.1%} of hands in the openings {after}")
        print("Play after the flop is in buckets, so there is no figure for exploitability")
    else:
        told = f"{gain:.4%}" if figures["exact"] else f"{gain:.3%} ± {error:.3%}"
        print(f"Exploitability: {told} of the blinds and antes {after}")

    unit, name = (1, "prizes") if game.payouts else (chip * game.rules.big_blind, "big blinds")
    errors = [] if figures["exact"] else [">Error"]
    table = new_table(">Seat", "Position", ">Stack", ">Opens", f">Value in {name}", *errors)
    for seat, position in enumerate(game.positions):
        opened = f"{opens[seat]:.1%}" if seat in opens else ""
        value = f"{figures['ev'][seat] / unit:{'' if game.payouts else '+'}z,.4f}"
        spread = [f"± {figures['stderr'][seat] / unit:,.4f}" for _ in errors]
        table.add_row(
            str(seat), position, f"{figures['stacks'][seat]:,.12g}", opened, value, *spread
        )
    print()
    console().print(table)
