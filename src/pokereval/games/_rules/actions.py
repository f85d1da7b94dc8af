"""What a player can do, and what is legal now."""

from typing import NamedTuple

from pokereval._cards.cards import Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import whole_number
from pokereval._checks.errors import counted
from pokereval._pickling import Recipe, recipe

MOST_CHIPS = 10**24

# A named tuple's own constructor is a Python function, which is slow for every turn of a hand.
new_tuple = tuple.__new__


class Action(NamedTuple):
    """A decision: `FOLD`, `CALL`, or one made by `raise_to` or `draw`.

    `kind` is fold, call, raise or draw. `amount` is what a raise is to, and `cards` are discards.
    """

    kind: str
    amount: int = 0
    cards: tuple[Card, ...] = ()

    def __repr__(self) -> str:
        if self.kind == "raise":
            return f"raise_to({self.amount})"
        if self.kind != "draw":
            return self.kind.upper()
        # A record's discards may be unknown.
        cards = ["??" if card is None else format_cards([card]) for card in self.cards]
        return f"draw({' '.join(cards)!r})"

    def __reduce__(self) -> Recipe:
        return recipe("games.Action", **self._asdict())


FOLD = Action("fold")
"""The action that gives up the hand."""
CALL = Action("call")
"""The action that calls, or checks where there is nothing to call."""


def raise_to(amount: int) -> Action:
    """Bet or raise, so that the player's bet in this round is `amount` in all.

    >>> from pokereval import games
    >>> state = games.holdem(blinds=(5, 10)).deal([1000, 1000])
    >>> state.apply(games.raise_to(30))  # the small blind adds 25
    >>> state.bets
    (10, 30)
    """
    if type(amount) is not int or not 0 <= amount <= MOST_CHIPS:
        amount = whole_number("the amount", amount, 0, MOST_CHIPS)
    return new_tuple(Action, ("raise", amount, ()))


def draw(cards: Cards = ()) -> Action:
    """Exchange these cards for new ones. With no cards, stand pat.

    Where `legal.discard` is not 0, as in pineapple, give that many cards. None come back.

    >>> from pokereval import games
    >>> state = games.five_card_draw().deal([100, 100], hands=["As Ad Kc 7h 2s Ah Kd", None])
    >>> state.apply(games.CALL); state.apply(games.CALL)
    >>> state.apply(games.draw("7h 2s"))
    >>> print(*state.hands[0])
    As Ad Kc Ah Kd
    """
    return Action("draw", 0, tuple(parse_cards(cards)))


class Legal(NamedTuple):
    """What the actor may do. Once the hand is over nothing is legal, and this value is false.

    `call` is the chips that CALL adds, and 0 means a check. `min_to` and `max_to` are the least and
    the most for `raise_to`, or None where there is no raise. `step` is the gap between one raise
    and the next, and means nothing where there is no raise.

    If `draw` is true, only a draw is legal. If `discard` is not 0 as well, the draw must be of that
    many cards, and brings none back. `can_fold` is false at a draw, and when the bring-in is due.

    >>> from pokereval import games
    >>> legal = games.holdem(blinds=(5, 10)).deal([1000, 1000]).legal
    >>> legal.call, legal.raises
    (5, range(20, 1001))
    >>> print(legal)
    fold, call 5 or raise to between 20 and 1000
    """

    can_fold: bool
    call: int
    min_to: int | None
    max_to: int | None
    draw: bool
    step: int  # more than 1 only where fixed limit offers two sizes

    @property
    def discard(self) -> int:
        """How many cards the actor must give up, or 0."""
        # Programs unpack the six fields, so there can be no seventh. A draw has no use for `step`.
        return max(-self.step, 0)

    @property
    def raises(self) -> range:
        """Every amount that `raise_to` accepts."""
        if self.min_to is None or self.max_to is None:
            return range(0)
        return range(self.min_to, self.max_to + 1, self.step)

    def _allows(self, amount: object) -> bool:
        _, _, least, most, _, step = self
        if type(amount) is not int or least is None or most is None:
            return False
        return least <= amount <= most and not (amount - least) % step

    def __bool__(self) -> bool:
        return self != NOTHING

    def __repr__(self) -> str:
        fields = self._asdict()
        if self.discard:
            del fields["step"]
            fields["discard"] = self.discard
        return f"Legal({', '.join(f'{name}={value!r}' for name, value in fields.items())})"

    def __str__(self) -> str:
        if self.discard:
            return f"discard {counted(self.discard, 'card')}"
        if self.draw or not self:
            return "draw or stand pat" if self.draw else "nothing"
        call = f"call {self.call}" if self.call else "check"
        choices = ["fold", call] if self.can_fold else [f"bring in for {self.call}"]
        if self.min_to == self.max_to:
            choices += [] if self.min_to is None else [f"raise to {self.min_to}"]
        elif self.step > 1:
            choices += [f"raise to {self.min_to}", f"raise to {self.max_to}"]
        else:
            choices += [f"raise to between {self.min_to} and {self.max_to}"]
        return " or ".join(filter(None, [", ".join(choices[:-1]), choices[-1]]))

    def __reduce__(self) -> Recipe:
        return recipe("games.Legal", **self._asdict())


NOTHING = Legal(False, 0, None, None, False, 1)
DRAWING = Legal(False, 0, None, None, True, 1)


def discarding(count: int) -> Legal:
    return DRAWING._replace(step=-count)


def clamped_raise(legal: Legal, amount: int) -> int:
    """The largest legal raise that is not above `amount`, or else the least. There must be one."""
    raises = legal.raises
    amount = min(max(amount, raises[0]), raises[-1])
    # An open pair offers two sizes, and nothing between them.
    return amount - (amount - raises[0]) % raises.step
