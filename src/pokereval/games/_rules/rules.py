"""A game as a frozen value: its streets, its stakes and its ranking."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, SupportsFloat, TypeVar

from pokereval._cards.cards import CARDS, JOKER, Card, Cards, format_cards, parse_cards
from pokereval._checks.arguments import flag, one_of, short_list, whole_number, wrong_type
from pokereval._checks.errors import PokerError, counted
from pokereval._pickling import Recipe, field_recipe, short_repr
from pokereval._ranking.ranking import (
    MOST_IN_TABLES,
    Ranking,
    as_ranking,
    check_can_split,
    check_in_deck,
    check_sizes,
    deck_without,
    read_use,
)
from pokereval._redirects import moved_names
from pokereval.games._rules.actions import MOST_CHIPS
from pokereval.games._rules.forced_bets import ForcedBets, forced_bets
from pokereval.games._rules.rake import read_rake
from pokereval.games._rules.wilds import Hands, WildRule, read_wilds, with_wild_ranks

if TYPE_CHECKING:

    class _RankingOrName:
        """Tells type checkers that the field takes a name too, and always holds a `Ranking`."""

        def __get__(self, rules: object, owner: object) -> Ranking: ...
        def __set__(self, rules: object, ranking: Ranking | str) -> None: ...

    class _ChosenCards:
        """Likewise, the field takes cards in any form, and holds a tuple of them."""

        def __get__(self, rules: object, owner: object) -> tuple[Card, ...] | None: ...
        def __set__(self, rules: object, deck: Cards | None) -> None: ...

    class _Rate:
        """Likewise, the field takes text such as "5%", and holds a number."""

        def __get__(self, rules: object, owner: object) -> float: ...
        def __set__(self, rules: object, rate: SupportsFloat | str) -> None: ...

else:
    _Rate = SupportsFloat | str
    _RankingOrName = Ranking | str
    _ChosenCards = Cards | None

_Given = TypeVar("_Given")
# An argument with an entry for some seats.
BySeat = Mapping[int, _Given | None] | Iterable[_Given | None]

MOST_SEATS = 500
_MOST_STREETS = 20
_MOST_BETS = 1000
_MOST_RUNS = 100


def chips(name: str, amount: Any, least: int = 0) -> int:
    return whole_number(name, amount, least, MOST_CHIPS)


def chips_by_seat(name: str, amounts: Iterable[int], least: int = 0) -> tuple[int, ...]:
    # Every deal comes here, so a list of plain ints makes no further call.
    is_short = type(amounts) in (list, tuple) and len(amounts) <= MOST_SEATS  # type: ignore[arg-type]
    listed = tuple(amounts if is_short else short_list(name, amounts, MOST_SEATS))
    for amount in listed:
        if type(amount) is not int or not least <= amount <= MOST_CHIPS:
            return tuple(chips(f"{name}[{seat}]", each, least) for seat, each in enumerate(listed))
    return listed


def read_by_seat(name: str, given: BySeat[_Given] | None, seats: int) -> dict[int, _Given]:
    """The entries that are not None, in the order of the seats."""
    if given is None:
        return {}
    if isinstance(given, Mapping):
        entries = {
            whole_number(f"a seat in {name}", seat, 0, seats - 1): each
            for seat, each in given.items()
        }
    elif isinstance(given, str) or hasattr(given, "weights") or hasattr(given, "from_hands"):
        # One seat's cards or range, with no seat named.
        raise TypeError(f"{name} must be a dict by seat, or a list with an entry for each seat")
    else:
        entries = dict(enumerate(short_list(name, given, MOST_SEATS)))
        if len(entries) != seats:
            raise PokerError(
                f"{name} has {len(entries)} entries for {seats} seats: use None for random"
            )
    return {seat: each for seat in sorted(entries) if (each := entries[seat]) is not None}


def _name(name: object) -> str:
    if not isinstance(name, str):
        raise wrong_type("name", "a str", name)
    return name


@dataclass(frozen=True, repr=False)
class Street:
    """One stage of a hand, for a `Rules` of your own: cards are dealt, and then players bet.

    - `bet`: the minimum bet, or in fixed limit the size of every bet.
    - `down`, `up`: how many cards each player is dealt, face down and face up.
    - `board`: how many shared cards are dealt.
    - `draw`: whether players may exchange cards, after the deal and before the betting.
    - `discard`: how many cards each live player gives up, with none back, before the deal.
    - `pair_bet`: in fixed limit, a larger bet that is also on offer when a pair shows.
    - `shared_if_short`: whether one shared card is dealt if the deck cannot serve every player.
      It is for the last street of stud.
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
    discard: int = 0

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
            discard=whole_number("discard", self.discard, 0, 7),
        )
        if 0 < self.pair_bet <= self.bet:
            raise PokerError(f"pair_bet must be above the bet of {self.bet}, not {self.pair_bet}")
        if self.shared_if_short and (self.down + self.up, self.board) != (1, 0):
            raise PokerError("shared_if_short needs a street that deals one card to each player")

    __repr__ = short_repr

    def __reduce__(self) -> Recipe:
        return field_recipe("games.Street", self)


@dataclass(frozen=True, repr=False)
class BaseRules:
    """All of `Rules` that the engines read. `Rules` stands above them, and adds the dealing."""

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
    rake: _Rate = 0.0  # type: ignore[assignment]
    rake_cap: int | None = None
    runs: int = 1
    dead_money: int = 0
    wilds: WildRule | None = None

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
            rake=read_rake(self.rake),
            rake_cap=None if self.rake_cap is None else chips("rake_cap", self.rake_cap),
            runs=whole_number("runs", self.runs, 1, _MOST_RUNS),
            dead_money=chips("dead_money", self.dead_money),
            wilds=read_wilds(self.wilds),
        )
        if self.rake_cap and not self.rake:
            raise PokerError('rake_cap needs a rake, such as rake="5%"')
        if self.hi_lo:
            check_can_split(self.ranking)
        self._check_streets()
        self._check_forced_bets()
        if self.wilds:
            self.wilds._check_game(self._face_up, self.cards)  # noqa: SLF001
        if self.runs > 1:
            self._check_runs()
        if self.deck is not None and self.max_players < 2:
            raise PokerError(f"a deck of {len(self.deck)} cannot serve two players of {self.name}")

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        """Every card that the game deals from, in order: its `deck`, or else its ranking's."""
        return self.ranking.deck if self.deck is None else self.deck

    @cached_property
    def hole_cards(self) -> int:
        """How many cards each player is dealt, with up cards and `discards` but no replacements."""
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
    def discards(self) -> int:
        """How many of the `hole_cards` each player gives up, with none back, before a showdown."""
        return sum(street.discard for street in self.streets)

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
        """As many as the deck can always serve, with every run of the board."""
        board = most_board_cards(self)
        deck, burns = len(self.cards), self.burns * (len(self.streets) - 1)
        if self.draws:
            # Discards and burnt cards come back, but never a player's own discards.
            served = (deck - board) // self.hole_cards - self.draws
        elif self.streets[-1].shared_if_short:
            # The shared card takes the place of the last burn.
            served = (deck - board - max(burns, 1)) // (self.hole_cards - 1)
        else:
            served = (deck - board - burns) // self.hole_cards
        return min(served, MOST_SEATS)

    __repr__ = short_repr

    def __str__(self) -> str:
        # Omaha has one name, whatever the number of cards.
        is_larger = self.name.startswith("Omaha") and self.hole_cards != 4
        return f"{self.limit}-limit {f'{self.hole_cards}-card ' * is_larger}{self.name}"

    @cached_property
    def _forced_bets_by_seats(self) -> Mapping[int, ForcedBets]:
        return MappingProxyType({})

    @cached_property
    def _face_up(self) -> tuple[bool, ...]:
        """For each of a player's cards, in the order dealt."""
        return tuple(up for each in self.streets for up in [False] * each.down + [True] * each.up)

    @cached_property
    def _board_only_from(self) -> int:
        """The first street from which no hand changes but by its discard. Runs begin there."""
        return max(
            index + bool(each.down or each.up or each.draw)
            for index, each in enumerate(self.streets)
            if each.down or each.up or each.draw or each.discard
        )

    def _check_discards(self) -> None:
        if self.is_stud or self.draws:
            other = "up cards" if self.is_stud else "a draw"
            raise PokerError(f"a game cannot have both {other} and a discard")
        held = 0
        for street in self.streets:
            if street.discard and street.discard >= held:
                raise PokerError(
                    f"a discard of {street.discard} before {street.name!r} must leave a card, "
                    f"and each player then holds {counted(held, 'card')}"
                )
            held += street.down - street.discard

    def _check_runs(self) -> None:
        if most_board_cards(self) == self.board_cards:
            lack = "no board cards after the players' last" if self.board_cards else "no board"
            raise PokerError(f"runs={self.runs} needs a board to run, and {self.name} has {lack}")
        if self.max_players < 2:
            raise PokerError(
                f"a deck of {len(self.cards)} cannot serve {self.runs} runs of {self.name}"
            )

    def _check_streets(self) -> None:
        for street in self.streets:
            if not isinstance(street, Street):
                raise wrong_type("each street", "a Street", street)
        if not self.streets or not self.streets[0].down + self.streets[0].up:
            raise PokerError("the first street must deal cards to the players")
        if self.discards:
            self._check_discards()
        check_sizes(self.hole_cards - self.discards, self.board_cards, self.use)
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


def check_rules(rules: object) -> None:
    if not isinstance(rules, BaseRules):
        raise wrong_type("rules", "a games.Rules, such as games.holdem()", rules)


def forced_bets_of(rules: BaseRules, seats: int) -> ForcedBets:
    """Who pays which ante and blind. A number of seats that the game cannot have is refused."""
    known = rules._forced_bets_by_seats  # noqa: SLF001
    if seats not in known:
        if not 2 <= seats <= rules.max_players:
            game = rules.name + (f" with {rules.runs} runs" if rules.runs > 1 else "")
            raise PokerError(f"{game} seats 2 to {rules.max_players} players, not {seats}")
        # Views share their rules with the state, so the cache is replaced and never changed.
        known = MappingProxyType({**known, seats: forced_bets(rules, seats)})
        vars(rules)["_forced_bets_by_seats"] = known
    return known[seats]


def most_board_cards(rules: BaseRules, next_street: int = 0) -> int:
    """How many cards all the runs come to, if the betting ends before this street is dealt."""
    first = max(next_street, rules._board_only_from)  # noqa: SLF001
    each_run = sum(street.board for street in rules.streets[first:])
    return rules.board_cards + (rules.runs - 1) * each_run


def wild_ranks(rules: BaseRules, hands: Hands, seat: int | None) -> str:
    """The ranks that `rules.wilds` makes wild for a seat, or with None, for every seat alike."""
    return rules.wilds._wild_ranks(hands, rules._face_up, seat) if rules.wilds else ""  # noqa: SLF001


def ranking_for(rules: BaseRules, hands: Hands, seat: int | None) -> Ranking:
    """The game's ranking, with the `wild_ranks` of these hands."""
    return with_wild_ranks(rules.ranking, wild_ranks(rules, hands, seat))


def cards_left(rules: BaseRules, taken: Iterable[Card]) -> list[Card]:
    """The rest of the game's cards, in order. Cards that it cannot deal at once are refused."""
    if rules.deck is None:
        return deck_without(taken, rules.ranking)
    return chosen_without(taken, rules.deck, rules.name)


def read_deck(deck: Cards, ranking: Ranking) -> tuple[Card, ...]:
    """The cards in order, so that a seed deals the same however they were written."""
    cards = sorted(parse_cards(deck))
    check_in_deck(cards, ranking)
    naturals = [card for card in cards if card < JOKER]
    # A ranking that asks for more cards than the deck holds would silently do nothing.
    if len(cards) - len(naturals) < ranking.jokers:
        raise PokerError(f"the ranking has jokers={ranking.jokers}, but the chosen deck has fewer")
    if max(Counter(naturals).values(), default=1) < ranking.decks:
        raise PokerError(
            f"the ranking has decks={ranking.decks}, but no card is in the chosen deck so often"
        )
    return (*naturals, *CARDS[JOKER : JOKER + ranking.jokers])


def chosen_without(cards: Iterable[Card], deck: tuple[Card, ...], game: str) -> list[Card]:
    """The rest of a chosen deck, which must hold all of these cards at once."""
    rest = list(deck)
    for card in cards:
        if card in rest:
            rest.remove(card)
        elif card >= JOKER and rest and rest[-1] >= JOKER:  # either joker stands for the other
            rest.pop()
        elif card in deck:
            raise PokerError(f"{card} appears more often than the deck of {game} has it")
        else:
            raise PokerError(f"{card} is not in the deck of {game}: {format_cards(deck)}")
    return rest


if not TYPE_CHECKING:
    __getattr__ = moved_names(__name__)  # stored pickles look for `Rules` here
