"""A game that can be dealt. Each engine loads at its first deal, so rules are cheap to read."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from pokereval._cards.cards import Cards
from pokereval._pickling import Recipe, field_recipe
from pokereval.games._rules.rules import BaseRules, BySeat

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pokereval.games._batch.batch import Batch
    from pokereval.games._engine.state import State


class Rules(BaseRules):
    """A game, as a frozen value. `holdem` and its like make these, and so can you.

    `streets` lists the stages of a hand. The other arguments are:

    - `limit`: "no", "pot" or "fixed".
    - `cap`: the most bets in a round, the first included.
    - `ranking`: a `Ranking` or its name. The attribute is always a `Ranking`.
    - `use`: exactly how many of a player's own cards must play, such as 2 in Omaha.
    - `hi_lo`: whether the best eight-or-better low takes half of each pot.
    - `wilds`: `FollowTheQueen()` or `LowHoleWild()`, by which the cards dealt make ranks wild. The
      ranking's own wild cards stay wild.
    - `blinds`, `straddles`: the blinds by seat from the left of the button, and then the straddles.
    - `posts`: further live bets, by seat. They do not change who acts first.
    - `dead_blind`: a small blind that nobody posts, but that counts toward a pot-limit raise in the
      first round.
    - `ante`, `ante_from`: the ante, and who pays it: "all", "big-blind" or "button". `ante` may
      instead list each seat's, and those are dead money in the main pot.
    - `bring_in`: stud's forced opening bet.
    - `deck`: the cards to play with, if not all of the ranking's.
    - `burns`: whether a card is burnt before each street but the first.
    - `rake`, `rake_cap`: the house's part of a pot, such as "5%" or 0.05, and its most chips from a
      hand.
    - `runs`: how many times the rest of the board is dealt once no more betting is possible.
    - `dead_money`: chips that start in the pot, and come from no seat.

    >>> from pokereval import games
    >>> streets = [games.Street("deal", bet=2, down=3), games.Street("flop", bet=4, board=2)]
    >>> rules = games.Rules("three and two", streets, limit="fixed", ante=1)
    >>> rules.hole_cards, rules.board_cards, rules.max_players
    (3, 2, 16)
    """

    def deal(
        self,
        stacks: Iterable[int],
        seed: int | None = None,
        hands: BySeat[Cards] | None = None,
        board: Cards | None = None,
    ) -> State:
        """Start a hand, with a seat for each of `stacks`.

        Seat 0 is left of the button, and the last seat is the button. The same `seed` deals the
        same cards.

        `hands` and `board` fix cards, and the rest are random. `hands` is a dict by seat, or a list
        with None for a seat that is random. Give a seat's cards in the order dealt. With several
        runs, `board` has the whole first run, and then the new cards of each later one.

        >>> from pokereval import games
        >>> state = games.holdem(blinds=(5, 10)).deal([1000, 1000, 200], hands={2: "As Ad"})
        >>> state.actor, state.hands[2], state.stacks
        (2, (Card('As'), Card('Ad')), (995, 990, 200))
        """
        return _state_class()(self, stacks, seed, hands, board)

    def deal_many(
        self, stacks: ArrayLike, seed: int | None = None, hands: Any = None, boards: Any = None
    ) -> Batch:
        """Start a hand of a board game at each of many tables. `stacks` is [tables, seats].

        Seats go as in `deal`. `hands` [tables, seats, cards] and `boards` [tables, cards] fix
        cards, and may be lists with text or None. A card left out, or `NO_CARD`, is random.

        >>> from pokereval import games
        >>> games.holdem().deal_many([[1000, 1000], [1000, 400]]).legal.max_to.tolist()
        [1000, 400]
        """
        from pokereval.games._batch.batch import Batch

        return Batch(self, stacks, seed, hands, boards)

    def __reduce__(self) -> Recipe:
        return field_recipe("games.Rules", self)


# A subclass must be frozen again. Under a decorator, mypy would forget what the fields hold.
dataclass(frozen=True, repr=False, eq=False)(Rules)


@cache
def _state_class() -> type[State]:
    """It is cached because an import statement in `deal` would slow every hand."""
    from pokereval.games._engine.state import State

    return State
