"""Many hands at one table."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from pokereval._cards.cards import Card
from pokereval._checks.arguments import seed_or_random, short_list, whole_number
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.deck import derived_seed
from pokereval.games._engine.state import Bot, State
from pokereval.games._game import Rules
from pokereval.games._rules.actions import MOST_CHIPS
from pokereval.games._rules.rules import (
    MOST_SEATS,
    check_rules,
    chips,
    chips_by_seat,
    forced_bets_of,
)
from pokereval.games._table.button import (
    Positions,
    clockwise_after,
    draw_for_button,
    has_button_blind,
    next_positions,
    positions_from_button,
    with_blinds_for,
    with_button_blind_for,
)

_MOST_LEVELS = 1000
_MOST_HANDS = 10**15


class Table:
    """Many hands among players in fixed chairs, with a moving button and rising stakes.

    `stacks` has the chips at each chair, and 0 is an empty chair. A player keeps their chair, but
    has a new seat in each hand, because seats count from the button. `button` is the chair that has
    it first. By default the players draw for it.

    Each of `levels` lasts `hands_per_level` hands, and the last goes on to the end. A level is
    (small blind, big blind), (small blind, big blind, ante) or a whole `Rules`.
    Blinds such as (0, 0, 0, 0, 0, 10) are the button's alone, however many players are left.

    >>> from pokereval import arena, games
    >>> table = games.Table(games.holdem(), [200] * 3, seed=1, levels=[(5, 10), (25, 50)])
    >>> winner = table.play([arena.random_bot] * 3)
    >>> table.stacks[winner], table.places[winner]
    (600, 1)
    """

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        seed: int | None = None,
        levels: Iterable[Rules | Sequence[int]] | None = None,
        *,
        hands_per_level: int = 10,
        button: int | None = None,
    ) -> None:
        check_rules(rules)
        given = [] if levels is None else short_list("levels", levels, _MOST_LEVELS)
        self._levels = [_read_level(rules, level) for level in given] or [rules]
        self._hands_per_level = whole_number("hands_per_level", hands_per_level, 1, _MOST_HANDS)
        self._seed = seed_or_random(seed)
        self._stacks = list(chips_by_seat("stacks", stacks))
        self._hands_dealt = 0
        self._hand: State | None = None
        self._seating: tuple[int, ...] = ()
        self._settled = True
        self._retaken: set[int] = set()  # chairs whose newcomer has not finished
        self._finished: list[tuple[int, ...]] = []  # the chairs that tied, the first out first

        players = self._players()
        _check_total(sum(self._stacks))
        for level in self._levels:
            if has_button_blind(level) and len(level.blinds) < len(players):
                raise PokerError(
                    f"a button blind for {len(players)} players must be the last of "
                    f"{len(players)} blinds, not {list(level.blinds)}"
                )
        self._check_room(len(players))
        self._button_draw = draw_for_button(players, self._seed) if button is None else []
        if button is None:
            button = max(self._button_draw[-1], key=self._button_draw[-1].__getitem__)
        self._positions = positions_from_button(self._occupied("button", button), players)

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips at each chair, as of the last hand that is done."""
        self._settle()
        return tuple(self._stacks)

    @property
    def button(self) -> int:
        """The button's chair in the latest hand. Before any deal, it is that of the first hand."""
        return self._positions.button

    @property
    def button_draw(self) -> tuple[dict[int, Card], ...]:
        """Each round of the draw for the first button: a card by chair."""
        return tuple(map(dict, self._button_draw))

    @property
    def hand(self) -> State | None:
        """The latest hand."""
        return self._hand

    @property
    def seating(self) -> tuple[int, ...]:
        """The chair of each seat in the latest hand."""
        return self._seating

    @property
    def hands_dealt(self) -> int:
        """How many hands have been started, the one in progress included."""
        return self._hands_dealt

    @property
    def winner(self) -> int | None:
        """The chair of the last player with chips, if only one is left."""
        players = self._players()
        return players[0] if len(players) == 1 else None

    @property
    def finishing_order(self) -> tuple[tuple[int, ...], ...]:
        """The chairs of those who have finished, the best first, with ties grouped together.

        Of players who bust in one hand, whoever began it with more chips finishes higher. The
        winner leads, once there is one. Any other player who leaves with chips is not listed.
        """
        winner = self.winner
        return (*([] if winner is None else [(winner,)]), *reversed(self._finished))

    @property
    def places(self) -> tuple[int | None, ...]:
        """By chair, the place in which its last player finished, or None if they have not.

        The winner's is 1. Players who tie all have the best of the places that they share.
        """
        places: list[int | None] = [None] * len(self._stacks)
        winner = self.winner
        above = 0 if winner is not None else len(self._players())
        for tied in self.finishing_order:
            for chair in tied:
                if chair == winner or chair not in self._retaken:
                    places[chair] = places[chair] or above + 1
            above += len(tied)
        return tuple(places)

    def deal(self) -> State:
        """Start the next hand. Once it is done, the table takes its result."""
        self._check_between_hands("deal")
        players = self._players()
        if len(players) < 2:
            raise PokerError(f"a hand needs two players, and the table has {len(players)}")
        rules = self._levels[min(self._hands_dealt // self._hands_per_level, len(self._levels) - 1)]
        positions = self._next_positions(len(rules.blinds), players)
        rules = with_blinds_for(positions, players, rules)
        seating = tuple(clockwise_after(positions.button, players))
        seed = derived_seed(self._seed, f"hand {self._hands_dealt}")
        self._hand = rules.deal([self._stacks[chair] for chair in seating], seed)
        self._positions, self._seating, self._settled = positions, seating, False
        self._hands_dealt += 1
        return self._hand

    def play(self, bots: Sequence[Bot], hands: int | None = None) -> int | None:
        """Play until one player has won, or for at most `hands` hands, and return `winner`.

        `bots` has a bot for each chair. A hand that is in progress is finished first.
        """
        bots = short_list("bots", bots, MOST_SEATS)
        if len(bots) != len(self._stacks):
            raise PokerError(f"{len(self._stacks)} chairs need as many bots, not {len(bots)}")
        most = _MOST_HANDS if hands is None else whole_number("hands", hands, 0, _MOST_HANDS)
        for _ in range(most):
            if len(self._players()) < 2:
                break
            state = self._hand if self._hand and not self._settled else self.deal()
            while (seat := state.actor) is not None:
                state.apply(bots[self._seating[seat]](state.view(seat)))
        return self.winner

    def join(self, stack: int, chair: int | None = None) -> int:
        """Seat a player between hands, by default in the first empty chair. Return the chair."""
        self._check_between_hands("join")
        stack = chips("stack", stack, 1)
        _check_total(sum(self._stacks) + stack)
        self._check_room(max(len(self._players()) + 1, 2))
        chairs = [*self._stacks, 0]
        last = min(len(self._stacks), MOST_SEATS - 1)
        chair = chairs.index(0) if chair is None else whole_number("chair", chair, 0, last)
        if chairs[chair]:
            raise PokerError(f"chair {chair} is taken")
        self._stacks[chair : chair + 1] = [stack]
        self._retaken.add(chair)
        return chair

    def leave(self, chair: int) -> int:
        """Take a player away between hands. Return their stack."""
        self._check_between_hands("leave")
        chair = self._occupied("chair", chair)
        if chair == self.winner:
            self._finished.append((chair,))
            self._retaken.discard(chair)
        stack, self._stacks[chair] = self._stacks[chair], 0
        return stack

    def __repr__(self) -> str:
        return f"<Table of {self._levels[0]} after {self._hands_dealt} hands: {list(self.stacks)}>"

    def __reduce__(self) -> Recipe:
        return recipe(
            "games.Table._restore",
            stacks=self.stacks,
            levels=tuple(self._levels),
            hands_per_level=self._hands_per_level,
            seed=self._seed,
            hands_dealt=self._hands_dealt,
            markers=tuple(self._positions),
            button_draw=self.button_draw,
            hand=self._hand and self._hand.copy(),
            seating=self._seating,
            finished=tuple(self._finished),
            retaken=sorted(self._retaken),
        )

    @classmethod
    def _restore(cls, **facts: Any) -> Table:
        table = cls.__new__(cls)
        table._stacks, table._levels = list(facts["stacks"]), list(facts["levels"])
        table._hands_per_level, table._seed = facts["hands_per_level"], facts["seed"]
        table._hands_dealt, table._positions = facts["hands_dealt"], Positions(*facts["markers"])
        table._button_draw = list(facts["button_draw"])
        table._hand, table._seating = facts["hand"], facts["seating"]
        table._settled = table._hand is None or table._hand.done
        # Pickles from before the order was kept have neither of these.
        table._finished = list(facts.get("finished", ()))
        table._retaken = set(facts.get("retaken", ()))
        return table

    def _next_positions(self, blinds: int, players: list[int]) -> Positions:
        button = self._positions.button
        if self._hands_dealt and blinds == 2:
            return next_positions(self._positions, players)
        if self._hands_dealt and blinds == 1:
            poster = clockwise_after(self._seating[0], players)[0]
            button = clockwise_after(poster, players)[-2]
        elif self._hands_dealt or button not in players:
            button = clockwise_after(button, players)[0]
        return positions_from_button(button, players)

    def _settle(self) -> None:
        if not self._settled and self._hand and self._hand.done:
            busted_from: dict[int, list[int]] = {}
            for chair, stack in sorted(zip(self._seating, self._hand.stacks, strict=True)):
                if not stack:
                    busted_from.setdefault(self._stacks[chair], []).append(chair)
                    self._retaken.discard(chair)
                self._stacks[chair] = stack
            self._finished += [tuple(busted_from[start]) for start in sorted(busted_from)]
            self._settled = True

    def _players(self) -> list[int]:
        return [chair for chair, stack in enumerate(self.stacks) if stack]

    def _occupied(self, name: str, chair: int) -> int:
        chair = whole_number(name, chair, 0, len(self._stacks) - 1)
        if not self._stacks[chair]:
            raise PokerError(f"chair {chair} is empty")
        return chair

    def _check_between_hands(self, verb: str) -> None:
        self._settle()
        if not self._settled:
            raise PokerError(f"cannot {verb} until the current hand is done")

    def _check_room(self, players: int) -> None:
        for rules in self._levels:
            # The game must also be playable once all but two have gone.
            for count in (players, 2):
                forced_bets_of(replace(with_button_blind_for(count, rules), straddles=()), count)


def _check_total(total: int) -> None:
    if total > MOST_CHIPS:
        raise PokerError(
            f"a table may hold at most {MOST_CHIPS:,} chips in all, since one player may win them"
        )


def _read_level(rules: Rules, level: Rules | Sequence[int]) -> Rules:
    """The rules at these blinds. Bets and straddles grow in step with the big blind."""
    if isinstance(level, Rules):
        return level
    amounts = chips_by_seat("a level", level)
    if len(rules.blinds) != 2 or not rules.blinds[1]:
        raise PokerError(f"{rules.name} has no small and big blind: give each level as a Rules")
    if len(amounts) not in (2, 3) or not amounts[1]:
        raise PokerError(f"a level is a small blind, a big blind and perhaps an ante: {amounts}")

    def scaled(amount: int) -> int:
        return -(-amount * amounts[1] // rules.blinds[1])

    return replace(
        rules,
        streets=tuple(replace(street, bet=scaled(street.bet)) for street in rules.streets),
        blinds=amounts[:2],
        straddles=tuple(map(scaled, rules.straddles)),
        ante=amounts[2] if len(amounts) == 3 else rules.ante,
    )
