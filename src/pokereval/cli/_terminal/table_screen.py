"""Shows a hand in the terminal."""

from collections.abc import Iterable, Sequence

from pokereval._cards.cards import Card
from pokereval._equity.showdown import verdict
from pokereval._ranking.best_hand import BestHand, best_hand, cards_in_play
from pokereval._ranking.ranking import Ranking, low_half
from pokereval.cli._terminal.output import console, new_table, printable, with_suits
from pokereval.games import Event, Rules
from pokereval.games._engine.events import describe, write_cards
from pokereval.games._engine.position import Position, known


def show_events(events: Iterable[Event], rules: Rules, names: Sequence[str]) -> None:
    for event in events:
        # A deal of hidden cards is news only in a draw, and there the discard has told it.
        if event.kind != "deal" or known(event.cards):
            console().print(with_suits(printable(describe(event, rules, names))))


def show_table(position: Position, names: Sequence[str]) -> None:
    table = new_table("Player", ">Stack", ">Bet", "Cards", "")
    for seat, cards in enumerate(position.hands):
        live, stack = seat in position.live, position.stacks[seat]
        notes = ["button"] * (seat == len(names) - 1 and not position.rules.is_stud)
        notes += ["folded"] if not live else [] if stack else ["all-in"]
        table.add_row(
            names[seat],
            f"{stack:,}",
            f"{position.bets[seat] or ''}",
            with_suits(write_cards(cards) if live else ""),
            ", ".join(notes),
            style="bold" if seat == position.actor else None if live else "dim",
        )
    pots = ", side pot ".join(f"{pot.amount:,}" for pot in position.pots)
    board = f"Board {write_cards(position.board)}   " if position.board else ""
    console().print("", table, with_suits(f"{board}Pot {pots}{_wild_note(position)}"))


def _wild_note(position: Position) -> str:
    if position.rules.wilds is None or position.actor is None:
        return ""
    return f"   Wild for you: {position.ranking_of(position.actor).wild or 'nothing'}"


def explain_showdown(position: Position, names: Sequence[str]) -> None:
    boards = position.boards
    for run, board in enumerate(boards, 1):
        if len(boards) > 1:
            console().print(with_suits(f"Run {run}: {write_cards(board)}"))
        _explain_board(position, board, names)


def _explain_board(position: Position, board: tuple[Card, ...], names: Sequence[str]) -> None:
    rules = position.rules

    def made_by(seat: int, ranking: Ranking) -> BestHand:
        return best_hand(known(position.shown[seat]), ranking, board=board, use=rules.use)

    rankings = {seat: position.ranking_of(seat) for seat in position.shown}
    hands = {seat: made_by(seat, ranking) for seat, ranking in rankings.items()}
    lows = {seat: made_by(seat, low_half(rankings[seat])) for seat in rankings if rules.hi_lo}
    lines = [
        f"{names[seat]}: {hand} ({cards_in_play(hand)})" + (f" / {lows[seat]}" if lows else "")
        for seat, hand in hands.items()
    ]
    for index, pot in enumerate(position.pots):
        high, low = (
            {names[seat]: half[seat] for seat in pot.seats if seat in half}
            for half in (hands, lows)
        )
        if high:
            title = "Side pot" if index else "Main pot" if len(position.pots) > 1 else "Pot"
            lines.append(f"{title}: {verdict(high, low)}")
    for line in lines:
        console().print(with_suits(printable(line)))
