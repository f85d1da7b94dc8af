"""`pokereval rank`, `showdown` and `census`."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from io import BufferedReader
from pathlib import Path
from typing import Annotated, cast

import typer

import pokereval as pe
from pokereval._cards.cards import Card, format_cards, parse_cards
from pokereval._checks.errors import PokerError, counted, errors_of, quoted
from pokereval._equity.layouts import final_layout
from pokereval._files import as_text, read_bytes
from pokereval._ranking.best_hand import best_hand, cards_in_play
from pokereval._ranking.ranking import check_in_deck
from pokereval.cli._options import common as options
from pokereval.cli._options.common import RankingOptions, with_ranking_options
from pokereval.cli._readers.hand_file import HandFile
from pokereval.cli._terminal.output import (
    console,
    hand_json,
    new_table,
    progress_bar,
    with_suits,
    write_json,
    write_note,
)


@with_ranking_options
def rank(
    hands: Annotated[
        list[str] | None,
        typer.Argument(metavar="[HAND|FILE]...", help="Hands, or files of them. Default: stdin."),
    ] = None,
    file: Annotated[
        list[str] | None,
        typer.Option("--file", "-f", metavar="FILE", help="A text or CSV file, or - for stdin."),
    ] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A CSV column of cards, by heading or number. Repeatable."
        ),
    ] = None,
    board: options.Board = "",
    use: Annotated[
        int | None, typer.Option(metavar="N", help="Take exactly N from the hand: 2 for Omaha.")
    ] = None,
    *,
    ranking: RankingOptions,
    as_json: Annotated[bool, typer.Option("--json", help="Write one JSON object a line.")] = False,
) -> None:
    """Name each hand, with its strength and the cards that play.

    Example: pokereval rank "As Ks Qs Js Ts" "Kc Kd 4h 4s Jk" --jokers 1
    """
    rules = ranking.applied_to("high")
    shared = parse_cards(board)
    check_in_deck(shared, rules)
    screen = console() if sys.stdout.isatty() else None

    def report(held: list[Card], own_board: list[Card]) -> None:
        hand = best_hand(held, rules, board=own_board + shared, use=use)
        cards = held + own_board
        if as_json:
            write_json({"hand": [str(card) for card in cards], **hand_json(hand)})
            return
        line = f"{format_cards(cards):20}  {hand.strength:5}  {hand} ({cards_in_play(hand)})"
        if screen:
            screen.print(with_suits(line), soft_wrap=True)
        else:
            print(line)

    sources = [(_read_argument(text), text) for text in hands or ()]
    if len(sources) > 1 and all(cards and len(cards) == 1 for cards, _ in sources):
        # An unquoted hand: pokereval rank As Ks Qs Js Ts.
        whole = " ".join(text for _, text in sources)
        sources = [(parse_cards(whole), whole)]
    sources += [(None, name) for name in file or ()]
    if not sources and sys.stdin.isatty():
        write_note("Type one hand a line, and Ctrl-D to stop.")
    for cards, text in sources or [(None, "-")]:
        if cards is None:
            _rank_file(text, column or [], report)
            continue
        try:
            report(cards, [])
        except PokerError as error:
            raise PokerError(f"{quoted(text)}: {error}") from None


def _read_argument(text: str) -> list[Card] | None:
    """The cards, or None for the name of a file."""
    if text == "-":
        return None
    try:
        return parse_cards(text)
    except PokerError:
        if os.path.lexists(text) or "." in text:
            return None
        raise


def _rank_file(
    name: str, columns: list[str], report: Callable[[list[Card], list[Card]], None]
) -> None:
    label = "stdin" if name == "-" else name
    with _open(name) as binary:
        # A program at the other end of a pipe may wait for each answer before it asks again.
        conversation = not binary.seekable()
        with errors_of(label):
            stream = as_text(binary.peek(), binary) if conversation else as_text(read_bytes(binary))
        found = False
        hands = HandFile(stream, columns, lambda note: write_note(f"note: {label}: {note}"))
        try:
            for cards, board in hands:
                report(cards, board)
                found = True
                if conversation:
                    sys.stdout.flush()
        except PokerError as error:
            raise PokerError(f"{label}, line {hands.line}: {error}") from None
    if not found:
        write_note(f"note: {label} holds no hands")


def _open(name: str) -> BufferedReader:
    return cast("BufferedReader", sys.stdin.buffer) if name == "-" else Path(name).open("rb")


@with_ranking_options
def showdown(
    hands: Annotated[list[str], typer.Argument(metavar="HAND...", help="One hand a player.")],
    board: options.Board = "",
    game: options.Game = "holdem",
    *,
    ranking: RankingOptions,
    seat_wild: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="Wild for one seat alone. Give it once for each hand."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Say who wins, and what decided it.

    Example: pokereval showdown AhKh QsQd --board 2h7h9cJh3s

    Each seat may have its own wilds: pokereval showdown 3cKdKh 9sAh2d --game low-hole-wild
    --seat-wild 3 --seat-wild 9
    """
    rules = ranking.applied_to(final_layout(game).ranking)
    if seat_wild and len(seat_wild) != len(hands):
        raise pe.PokerError(
            f"give --seat-wild once for each hand: {counted(len(hands), 'time')}, "
            f"not {len(seat_wild)}"
        )
    by_seat = [replace(rules, wild=f"{rules.wild} {own}") for own in seat_wild or ()]
    result = pe.showdown(hands, board, game, by_seat or rules)
    if as_json:
        write_json(
            {
                "winners": result.winners,
                "shares": [float(share) for share in result.shares],
                "hands": [hand_json(hand) for hand in result.hands],
                "lows": [hand_json(hand) for hand in result.lows],
                "explanation": str(result),
            }
        )
        return
    table = new_table(">Seat", "Holds", "Hand", "Plays", ">Share")
    for seat, (hand, share) in enumerate(zip(result.hands, result.shares, strict=True)):
        holds, plays = with_suits(pe.format_cards(hands[seat])), with_suits(cards_in_play(hand))
        name = f"{hand} / {result.lows[seat]}" if result.lows else str(hand)
        table.add_row(str(seat), holds, name, plays, str(share))
    console().print(table, with_suits(f"\n{result}"))


@with_ranking_options
def census(
    cards: Annotated[int, typer.Argument(help="Cards in a hand, from 1 to 7.")] = 7,
    *,
    ranking: RankingOptions,
    kernel: options.Kernel = None,
    threads: options.Threads = None,
    as_json: options.Json = False,
) -> None:
    """Count the hands in each category by ranking every one.

    Example: pokereval census 5 --wild 2
    """
    rules = ranking.applied_to("high")
    if kernel is not None:
        pe.set_kernel(kernel)
    with progress_bar("Ranking") as progress:
        counts = pe.census(cards, rules, threads=threads, progress=progress)
    total = sum(counts.values())
    if as_json:
        by_name = {category.name: count for category, count in counts.items()}
        write_json({"cards": cards, "total": total, "counts": by_name})
        return
    table = new_table("Category", ">Hands", ">Chance")
    for category, count in counts.items():
        if count:
            table.add_row(str(category), f"{count:,}", f"{count / total:.6%}")
    table.add_row("Total", f"{total:,}", "", style="bold")
    console().print(table)
