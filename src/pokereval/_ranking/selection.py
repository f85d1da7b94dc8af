"""Which cards may make a hand: any five, or exactly so many from the hand and the rest shared."""

from pokereval._cards.cards import Card, Cards, parse_cards
from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import PokerError
from pokereval._ranking.ranking import Ranking, as_ranking, check_in_deck

MOST_CARDS = 10
MOST_IN_TABLES = 7  # more cards than this are ranked seven at a time
MOST_TO_CHOOSE_FROM = 8


def read_hand(
    cards: Cards, ranking: Ranking | str, board: Cards, use: int | None
) -> tuple[list[Card], list[Card], int | None]:
    """Parse and check a hand, its board and `use`."""
    held, shared = parse_cards(cards), parse_cards(board)
    use = read_use(use, as_ranking(ranking))
    check_sizes(len(held), len(shared), use)
    check_in_deck(held + shared, as_ranking(ranking))
    return held, shared, use


def read_use(use: int | None, ranking: Ranking) -> int | None:
    if use is not None and ranking.kind == "badugi":
        raise PokerError("use= chooses five cards, so it does not apply to badugi")
    return None if use is None else whole_number("use", use, 1, 5)


def check_sizes(held: int, shared: int, use: int | None) -> None:
    if use is None:
        if not 1 <= held + shared <= MOST_CARDS:
            with_board = ", the board included" if shared else ""
            raise PokerError(f"a hand has 1 to 10 cards{with_board}, not {held + shared}")
    elif not use <= held <= MOST_TO_CHOOSE_FROM:
        raise PokerError(f"with use={use} a hand has {use} to 8 cards, not {held}")
    elif shared > MOST_TO_CHOOSE_FROM:
        raise PokerError(f"with use={use} a board has at most 8 cards, not {shared}")
