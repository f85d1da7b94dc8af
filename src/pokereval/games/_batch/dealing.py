"""All the cards of many hands, dealt when they start. A row has each seat's, then the board's."""

import numpy as np
from numpy.typing import NDArray

from pokereval import _core
from pokereval._cards.cards import CARDS, JOKER, NO_CARD
from pokereval._checks.errors import PokerError
from pokereval.games._batch.betting import Ints
from pokereval.games._rules.rules import BaseRules, cards_left

CardRows = NDArray[np.uint8]


def deal_cards(
    rules: BaseRules, seats: int, tables: Ints, seed: int, given: CardRows | None
) -> CardRows:
    """A row for each of these tables. `given` has rows too, with NO_CARD for a random card."""
    width = seats * rules.hole_cards + rules.board_cards
    if given is None and rules.deck is None:
        return _core.random_hands(rules.ranking.deck, len(tables), width, seed, 1)

    stubs = _Stubs(rules.cards, len(tables))
    cards = np.full((len(tables), width), NO_CARD, np.uint8) if given is None else given.copy()
    if given is not None:
        for column in cards.T:
            rows = (column != NO_CARD).nonzero()[0]
            missing = stubs.remove(rows, column[rows])
            if len(missing):
                raise _refusal(rules, tables[missing[0]], cards[missing[0]])

    # NumPy keeps the raw stream the same in every version. The remainder's bias is below 2**-54.
    generator = np.random.PCG64(seed)
    for column in cards.T:
        rows = (column == NO_CARD).nonzero()[0]
        draws = (generator.random_raw(len(rows)) >> np.uint64(1)).view(np.int64)
        column[rows] = stubs.take(rows, draws % stubs.sizes[rows])
    return cards


def undealt_by_street(counts: list[int]) -> CardRows:
    """A row for each street, to OR with cards: NO_CARD for those yet to come, and else 0."""
    to_come = np.arange(sum(counts)) >= np.cumsum(counts)[:, None]
    return (to_come * NO_CARD).astype(np.uint8)


class _Stubs:
    """What is left of a deck at each table: `sizes` cards in any order, and then NO_CARD."""

    def __init__(self, deck: tuple[int, ...], tables: int) -> None:
        self._cards = np.tile(np.array(deck, np.uint8), (tables, 1))
        self.sizes = np.full(tables, len(deck))

    def take(self, rows: Ints, places: Ints) -> CardRows:
        flat, starts = self._cards.reshape(-1), rows * self._cards.shape[1]
        self.sizes[rows] = sizes = self.sizes[rows] - 1
        chosen, last = starts + places, starts + sizes
        cards: CardRows = flat[chosen]
        flat[chosen] = flat[last]
        flat[last] = NO_CARD
        return cards

    def remove(self, rows: Ints, cards: CardRows) -> Ints:
        """Take out a card from each row, and return the rows that lacked theirs."""
        stubs, wanted = self._cards[rows], cards[:, None]
        match = (stubs == wanted).astype(np.int8)
        # Either joker stands for the other, if the one named has gone.
        match += (wanted >= JOKER) & (stubs >= JOKER) & (stubs != NO_CARD)
        self.take(rows, match.argmax(axis=1))
        missing: Ints = rows[~match.any(axis=1)]
        return missing


def _refusal(rules: BaseRules, table: int, cards: CardRows) -> PokerError:
    """The one-hand engine's reason why a deck cannot deal these cards."""
    try:
        cards_left(rules, [CARDS[card] for card in cards if card != NO_CARD])
    except PokerError as error:
        return PokerError(f"table {table}: {error}")
    raise AssertionError("the engines disagree about the deck")
