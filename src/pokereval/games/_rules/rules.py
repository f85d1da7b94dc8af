"""A game as a frozen value: its streets, its stakes and its ranking."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cache, cached_property
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any

from pokereval._cards.cards import Card, Cards
from pokereval._checks.arguments import flag, one_of, short_list, whole_number, wrong_type
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, field_recipe, short_repr
from pokereval._ranking.ranking import Ranking, as_ranking, check_can_split, deck_without
from pokereval._ranking.selection import MOST_IN_TABLES, check_sizes, read_use
from pokereval.games._rules.actions import MOST_CHIPS
from pokereval.games._rules.chosen_deck import chosen_without, read_deck
from pokereval.games._rules.forced_bets import ForcedBets, forced_bets

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from pokereval.games._batch.batch import Batch
    from pokereval.games._engine.state import State

    class _RankingOrName:
        """Tells type checkers that the field takes a name too, and always holds a `Ranking`."""

        def __get__(self, rules: object, owner: object) -> Ranking: ...
        def __set__(self, rules: object, ranking: Ranking | str) -> None: ...

    class _ChosenCards:
        """Likewise, the field takes cards in any form, and holds a tuple of them."""

        def __get__(self, rules: object, owner: object) -> tuple[Card, ...] | None: ...
        def __set__(self, rules: object, deck: Cards | None) -> None: ...

else:
    _RankingOrName = Ranking | str
    _ChosenCards = Cards | None

MOST_SEATS = 500
_MOST_STREETS = 20
_MOST_BETS = 1000


def chips(name: str, amount: Any, least: int = 0) -> int:
    return whole_number(name, amount, least, MOST_CHIPS)


def chips_by_seat(name: str, amounts: Iterable[int], least: int = 0) -> tuple[int, ...]:
    listed = short_list(name, amounts, MOST_SEATS)
    return tuple(chips(f"{name}[{seat}]", amount, least) for seat, amount in enumerate(listed))


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise wrong_type("name", "a str", name)
    return name


@dataclass(frozen=True, repr=False)
class Street:
    """A deal, then perhaps a draw, then a round of betting.

    `bet` is the minimum bet, or in fixed limit the only one. `down` and `up` are cards for each
    player, and `board` cards for all. `pair_bet` is a second fixed-limit size, offered when a pair
    shows. With `shared_if_short`, the last card is one shared card if the deck cannot serve all.
    """

    name: str
    bet: int
    _: KW_ONLY
    down: int = 0
    up: int = 0
    board: int = 0
    draw: bool = False
    pair_bet: int = 0
    shared_if_short: bool = False

    def __post_init__(self) -> None:
        vars(self).update(
            name=_name(self.name),
            bet=chips("a street's bet", self.bet, 1),
            down=whole_number("down", self.down, 0, 8),
            up=whole_number("up", self.up, 0, 7),
            board=whole_number("board", self.board, 0, 8),
            draw=flag("draw", self.draw),
            pair_bet=chips("pair_bet", self.pair_bet),
            shared_if_short=flag("shared_if_short", self.shared_if_short),
        )
        if 0 < self.pair_bet <= self.bet:
            raise PokerError(f"pair_bet must be above the bet of {self.bet}, not {self.pair_bet}")
        if self.shared_if_short and (self.down + self.up, self.board) != (1, 0):
            raise PokerError("shared_if_short needs a street that deals one card to each player")

    __repr__ = short_repr

    def __reduce__(self) -> Recipe:
        return field_recipe("games.Street", self)


@dataclass(frozen=True, repr=False)
class Rules:
    """A game. `holdem` and its like make these, and so can you.

    `limit` is "no", "pot" or "fixed". `use` is how many hole cards must play, as in Omaha.
    `bring_in` is stud's forced opening bet.

    `blinds`, and then `straddles`, go by seat from the left of the button. `posts` are further live
    bets by seat, which do not move the first action. `ante` is paid by those whom `ante_from`
    names, or is dead money by seat. `cap` is the most bets in a round, the first included.
    With `hi_lo`, the best eight-or-better takes half of each pot. `dead_blind` is a small blind
    that nobody posts, which pot limit still counts in the first round. `ranking` may be given by
    name, and always reads as a `Ranking`.

    `deck` chooses some of the ranking's cards to play with, and `cards` lists those that the game
    deals from either way. With `burns`, each street but the first begins with a burnt card.
    """

    name: str
    streets: tuple[Street, ...]
    _: KW_ONLY
    limit: str = "no"
    ranking: _RankingOrName = Ranking()  # type: ignore[assignment]  # noqa: RUF009  (it is frozen)
    use: int | None = None
    hi_lo: bool = False
    blinds: tuple[int, ...] = ()
    straddles: tuple[int, ...] = ()
    posts: tuple[int, ...] = ()
    ante: int | tuple[int, ...] = 0
    ante_from: str = "all"
    bring_in: int = 0
    cap: int | None = None
    dead_blind: int = 0
    deck: _ChosenCards = None  # type: ignore[assignment]
    burns: bool = True

    def __post_init__(self) -> None:
        by_seat = isinstance(self.ante, Iterable)
        vars(self).update(
            name=_name(self.name),
            streets=tuple(short_list("streets", self.streets, _MOST_STREETS)),
            limit=one_of("limit", self.limit, ("no", "pot", "fixed")),
            ranking=as_ranking(self.ranking),
            use=read_use(self.use, as_ranking(self.ranking)),
            hi_lo=flag("hi_lo", self.hi_lo),
            blinds=chips_by_seat("blinds", self.blinds),
            straddles=chips_by_seat("straddles", self.straddles),
            posts=chips_by_seat("posts", self.posts),
            ante=(chips_by_seat if by_seat else chips)("ante", self.ante),  # type: ignore[arg-type]
            ante_from=one_of("ante_from", self.ante_from, ("all", "big-blind", "button")),
            bring_in=chips("bring_in", self.bring_in),
            cap=None if self.cap is None else whole_number("cap", self.cap, 1, _MOST_BETS),
            dead_blind=chips("dead_blind", self.dead_blind),
            deck=None if self.deck is None else read_deck(self.deck, as_ranking(self.ranking)),
            burns=flag("burns", self.burns),
        )
        if self.hi_lo:
            check_can_split(self.ranking)
        self._check_streets()
        self._check_forced_bets()
        if self.deck is not None and self.max_players < 2:
            raise PokerError(f"a deck of {len(self.deck)} cannot serve two players of {self.name}")

    def deal(
        self,
        stacks: Iterable[int],
        seed: int | None = None,
        hands: Iterable[Cards | None] | None = None,
        board: Cards | None = None,
    ) -> State:
        """Start a hand. Seat 0 is left of the button, and the last seat is the button.

        `hands` (each seat's cards in the order dealt, or None) and `board` fix cards. The rest are
        random.
        """
        state: State = _engine().deal_hand(self, stacks, seed, hands, board)
        return state

    def deal_many(
        self, stacks: ArrayLike, seed: int | None = None, hands: Any = None, boards: Any = None
    ) -> Batch:
        """Start a hand of a board game at each of many tables. `stacks` is [tables, seats].

        Seats go as in `deal`. `hands` [tables, seats, cards] and `boards` [tables, cards] fix
        cards, and may be lists with text or None. A card left out, or `NO_CARD`, is random.
        """
        # Like `_engine`, this reaches up. It also keeps NumPy unloaded until it is needed.
        from pokereval.games._batch.batch import Batch

        return Batch(self, stacks, seed, hands, boards)

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Every card that the game deals from, in order: its `deck`, or else its ranking's."""
        return self.ranking.deck if self.deck is None else self.deck

    @cached_property
    def hole_cards(self) -> int:
        """How many cards each player holds by the last street, up cards included."""
        return len(self._face_up)

    @cached_property
    def board_cards(self) -> int:
        """How many cards the board has by the last street, if the deck serves every player."""
        return sum(street.board for street in self.streets)

    @cached_property
    def draws(self) -> int:
        """How many streets have a draw."""
        return sum(street.draw for street in self.streets)

    @cached_property
    def is_stud(self) -> bool:
        """Whether players are dealt any cards face up."""
        return any(self._face_up)

    @property
    def big_blind(self) -> int:
        """The largest blind, and the unit of results. With no blinds, the smallest full bet."""
        return max(self.blinds, default=0) or min(street.bet for street in self.streets)

    @cached_property
    def max_players(self) -> int:
        """As many as the deck can always serve."""
        deck, burns = len(self.cards), self.burns * (len(self.streets) - 1)
        if self.draws:
            # Discards and burnt cards come back, but never a player's own discards.
            served = (deck - self.board_cards) // self.hole_cards - self.draws
        elif self.streets[-1].shared_if_short:
            # The shared card takes the place of the last burn.
            served = (deck - self.board_cards - max(burns, 1)) // (self.hole_cards - 1)
        else:
            served = (deck - self.board_cards - burns) // self.hole_cards
        return min(served, MOST_SEATS)

    __repr__ = short_repr

    def __str__(self) -> str:
        return f"{self.limit}-limit {self.name}"

    def __reduce__(self) -> Recipe:
        return field_recipe("games.Rules", self)

    @cached_property
    def _forced_bets_by_seats(self) -> Mapping[int, ForcedBets]:
        return MappingProxyType({})

    @cached_property
    def _face_up(self) -> tuple[bool, ...]:
        """For each of a player's cards, in the order dealt."""
        return tuple(up for each in self.streets for up in [False] * each.down + [True] * each.up)

    def _check_streets(self) -> None:
        for street in self.streets:
            if not isinstance(street, Street):
                raise wrong_type("each street", "a Street", street)
        if not self.streets or not self.streets[0].down + self.streets[0].up:
            raise PokerError("the first street must deal cards to the players")
        check_sizes(self.hole_cards, self.board_cards, self.use)
        if sum(self._face_up) > MOST_IN_TABLES:
            raise PokerError(f"a player may have at most {MOST_IN_TABLES} up cards")
        if self.is_stud and self.draws:
            raise PokerError("a game cannot have both up cards and a draw")
        if any(street.shared_if_short for street in (self.streets[0], *self.streets[:-1])):
            raise PokerError("only the last of several streets can be shared_if_short")
        if self.streets[-1].shared_if_short and self.use:
            raise PokerError("shared_if_short cannot be combined with use=")
        if self.limit != "fixed" and any(street.pair_bet for street in self.streets):
            raise PokerError("a double bet on an open pair needs fixed limit")

    def _check_forced_bets(self) -> None:
        live = [amount for amount in self.blinds + self.straddles if amount]
        if live != sorted(live):
            raise PokerError(f"blinds and straddles must not fall from seat to seat: {live}")
        if not any(self.blinds) and (self.straddles or self.ante_from == "big-blind"):
            raise PokerError("a straddle or a big-blind ante needs blinds")
        if self.dead_blind > max(self.blinds, default=0):
            raise PokerError(
                f"a dead blind of {self.dead_blind} needs a big blind at least as large"
            )
        if isinstance(self.ante, tuple) and self.ante_from != "all":
            raise PokerError("with antes by seat, ante_from does not apply")
        if self.bring_in and (live or any(self.posts) or not self.streets[0].up):
            raise PokerError("a bring-in needs an up card on the first street, and no blinds")
        if self.bring_in >= self.streets[0].bet:
            raise PokerError(
                f"the bring-in of {self.bring_in} must be below the bet of {self.streets[0].bet}"
            )


def forced_bets_of(rules: Rules, seats: int) -> ForcedBets:
    """Who pays which ante and blind. A number of seats that the game cannot have is refused."""
    known = rules._forced_bets_by_seats  # noqa: SLF001
    if seats not in known:
        if not 2 <= seats <= rules.max_players:
            raise PokerError(f"{rules.name} seats 2 to {rules.max_players} players, not {seats}")
        # Views share their rules with the state, so the cache is replaced and never changed.
        known = MappingProxyType({**known, seats: forced_bets(rules, seats)})
        vars(rules)["_forced_bets_by_seats"] = known
    return known[seats]


def cards_left(rules: Rules, taken: Iterable[Card]) -> list[Card]:
    """The rest of the game's cards, in order. Cards that it cannot deal at once are refused."""
    if rules.deck is None:
        return deck_without(taken, rules.ranking)
    return chosen_without(taken, rules.deck, rules.name)


@cache
def _engine() -> ModuleType:
    """Where the rules reach up to the one-hand engine, which imports them.

    It is cached because an import statement in `Rules.deal` would slow every hand.
    """
    from pokereval.games._engine import state

    return state
