"""A bot that plays a solved game to the flop, and solves the turn and the river as they come.

It uses only the public interface, so a copy of this file is a start for a bot of your own.
"""

from __future__ import annotations

from dataclasses import asdict
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import pokereval as pe
from pokereval import games, solver
from pokereval.games import CALL, FOLD, Action

ByCombo = NDArray[Any]

TURN = 2
# The turn's own solution needs only a rough river, since the river is solved again.
TREES: dict[int, dict[str, Any]] = {
    2: {"bets": "66%", "raises": {"turn": "75%", "river": ""}, "max_raises": 2},
    3: {"bets": "33%, 75%, 150%", "raises": "75%", "max_raises": 3},
}
TARGETS, MOST_ITERATIONS = {2: "1.5%", 3: "0.3%"}, 400
DEEPEST = 10**15  # chips, in a spot
# The part of a range that is taken to be any two cards, as nobody need play as the solver would.
OPPONENTS_FLOOR, OWN_FLOOR = 0.1, 0.001
LEAST_SHARE, BLUNDER = 0.02, 0.1  # of a combo's moves; a loss, in pots
NEAR_THE_NUTS = 0.05  # in equity
REMEMBERED = 40  # decisions
IN_CHIPS = ("blinds", "straddles", "posts", "ante", "dead_blind", "dead_money", "rake_cap")
IMMATERIAL = ("name", "burns", "runs")


class SolverBot:
    """Plays any seat of a solved `solver.Preflop` game, with any stacks and against any bet sizes.

    It follows that `blueprint` before the flop and on it. Where two players see the turn or the
    river, it solves that street, unless `solves=False`. `threads` are for that solving.

    >>> from pokereval import arena, games, solver
    >>> rules = games.holdem(blinds=(50, 100))
    >>> bot = arena.SolverBot(solver.solve(solver.Preflop.push_fold(rules, [1000, 1000])))
    >>> bot(rules.deal([1000, 1000], hands=[None, "As Kd"]).view(1))
    raise_to(1000)
    """

    def __init__(
        self, blueprint: solver.Solution, *, solves: bool = True, threads: int | None = 1
    ) -> None:
        if not isinstance(blueprint, solver.Solution):
            raise TypeError("blueprint must be a solver.Solution: give solver.solve a Preflop game")
        if not isinstance(blueprint.spot, solver.Preflop):
            raise pe.PokerError("a blueprint is the solution of a Preflop game, and not of a Spot")
        if not isinstance(solves, bool):
            raise TypeError(f"solves must be True or False, not {solves!r}")
        self.blueprint, self.game = blueprint, blueprint.spot
        self.solves, self.threads = solves, threads
        self._decisions: dict[object, Decision] = {}

    def __call__(self, view: games.View) -> Action:
        """Draw a move for the view's cards from `strategy`, with `view.rng`."""
        moves, shares = self.strategy(view)
        if view.seat != view.actor:
            raise pe.PokerError(f"this is seat {view.seat}'s view, and seat {view.actor} is to act")
        return view.rng.choices(moves, shares[:, pe.combo_index(view.cards)].tolist())[0]

    def strategy(self, view: games.View) -> tuple[tuple[Action, ...], NDArray[np.float32]]:
        """The moves of the seat to act, and how often each combo makes each, as [move, combo].

        It depends only on what is public. A combo that cannot be dealt here checks or folds.
        """
        self.check_fits(view.rules, len(view.stacks))
        hand = Hand(self, view, self._decisions)
        for move in view.moves:
            hand.follow(move)
        _, moves, shares = hand.decide()
        return moves, shares.astype(np.float32)

    def check_fits(self, rules: games.Rules, seats: int) -> None:
        """Refuse a table other than the blueprint's. Its stakes may be any multiple of those."""
        ours, theirs = in_big_blinds(self.game.rules), in_big_blinds(rules)
        for key in ours:
            if ours[key] != theirs[key]:
                raise pe.PokerError(
                    f"the blueprint does not fit {rules}: its rules have "
                    f"{key}={getattr(self.game.rules, key)!r}, and not {getattr(rules, key)!r}"
                )
        if seats != len(self.game.stacks):
            raise pe.PokerError(f"the blueprint is for {len(self.game.stacks)} seats, not {seats}")

    def __repr__(self) -> str:
        return f"<SolverBot of {self.game!r}{', without solving' * (not self.solves)}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_decisions": {}}


class Decision(NamedTuple):
    node: solver.Node | None
    moves: tuple[Action, ...]
    shares: ByCombo


class Hand:
    """Goes through a hand again from its public facts, and keeps every range by Bayes' rule."""

    def __init__(self, bot: SolverBot, view: games.View, known: dict[object, Decision]) -> None:
        if view.actor is None:
            raise pe.PokerError("this hand is over, and nobody has a decision")
        self.bot, self.seat, self.known = bot, view.actor, known
        # Its hole cards are random, and nobody looks at them.
        self.table = view.rules.deal(view.starting_stacks, seed=0, board=view.board)
        self.node: solver.Node | None = bot.blueprint.node()  # None where the tree lacks the line
        self.held = self.node.reach(0) > 0
        self.reach = np.ones((len(view.stacks), len(self.held)))
        self.is_solving = False
        self.began: dict[int, pe.Range] = {}  # the ranges as a street to solve began
        self.locks: dict[str, ByCombo] = {}  # our own choices since then

    def follow(self, move: Action) -> None:
        """Narrow the actor's range by its move, and make that move at the table and in the tree."""
        table, seat, street = self.table, self.table.actor, self.table.street
        assert seat is not None
        ours = self.decide() if seat == self.seat else None
        node = ours.node if ours else self.node_of(seat)
        step = node.nearest(move, table) if node else None
        if ours and move in ours.moves:
            self.reach[seat] *= ours.shares[ours.moves.index(move)]
        elif node and step:
            self.reach[seat] *= np.nan_to_num(node.strategy[node.moves.index(step)])

        if self.is_solving and step != move:
            step = None  # our next turn solves again, with that bet in the tree
        elif self.is_solving and node and ours:
            self.locks[node.path] = ours.shares
        table.apply(move)
        cards: tuple[pe.Card, ...] = ()
        if table.street > street:
            self.begin_street()
            cards = table.board[-table.rules.streets[table.street].board :]
        is_new_spot = self.is_solving and cards
        self.node = child(node, [step, *cards]) if node and step and not is_new_spot else None
        if self.is_solving and self.node and not ours:
            self.reach[seat] = self.node.reach(self.player(seat))  # by the latest solution

    def node_of(self, seat: int) -> solver.Node | None:
        """With other stacks, the tree may think that it is another seat's turn."""
        return self.node if self.node and self.node.player == self.player(seat) else None

    def begin_street(self) -> None:
        table = self.table
        self.held &= ~np.isin(pe.COMBOS, table.board).any(axis=1)
        self.is_solving = self.bot.solves and table.street >= TURN and len(table.live) == 2
        self.is_solving &= sum(table.starting_stacks) < DEEPEST
        if self.is_solving:
            self.began = {seat: pe.Range.from_weights(self.range_of(seat)) for seat in table.live}
            self.locks = {}

    def player(self, seat: int) -> int:
        """A spot numbers its two players, and a blueprint all the seats."""
        return list(self.began).index(seat) if self.is_solving else seat

    def range_of(self, seat: int) -> ByCombo:
        reach = self.reach[seat] * self.held
        floor = OWN_FLOOR if seat == self.seat else OPPONENTS_FLOOR
        reach += self.held * (floor * reach[self.held].mean() or 1)
        weights: ByCombo = reach / reach.max()
        return weights

    def decide(self) -> Decision:
        table = self.table
        hand = table.rules, table.starting_stacks, table.board, table.moves
        key = hand, self.bot.blueprint.iterations, self.bot.solves  # it may be solved further
        if (found := self.known.get(key)) is None:
            found = self.known[key] = self.think()
            for old in list(self.known)[:-REMEMBERED]:
                self.known.pop(old, None)
        return found

    def think(self) -> Decision:
        table, node = self.table, self.node_of(self.seat)
        if self.is_solving and not node:
            node = self.solve()
        mix = {FOLD: np.zeros(len(self.held))} if table.legal.call else {}
        mix[CALL] = np.zeros(len(self.held))
        if node:
            for move, row in zip(node.moves_in(table), self.cleaned(node), strict=True):
                mix[move] = mix.get(move, 0) + row
            if FOLD in mix and node.call and not self.is_solving:
                self.allow_for_price(mix, node)
        else:
            self.play_by_equity(mix)
        shares = np.array(list(mix.values())) * self.held
        shares[0, ~self.held] = 1
        return Decision(node, tuple(mix), shares)

    def solve(self) -> solver.Node:
        table, game = self.table, self.bot.game
        scale = Fraction(table.rules.big_blind, game.rules.big_blind)
        spot = solver.Spot.from_view(
            *(table, self.began),
            **TREES[table.street],
            all_in_threshold=0.6,
            payouts=game.payouts,
            others=[max(round(stack * scale), 1) for stack in game.others],
        )
        solution = solver.solve(
            *(spot, TARGETS[table.street]),
            locks=self.locks,
            threads=self.bot.threads,
            iterations=MOST_ITERATIONS,
        )
        return solution.node(table)

    def cleaned(self, node: solver.Node) -> ByCombo:
        """The node's strategy, without what is left of early iterations."""
        shares = np.where(node.strategy >= LEAST_SHARE, node.strategy, 0)
        if self.is_solving and not self.bot.game.payouts:
            loss = np.nan_to_num(node.values.max(axis=0) - node.values) / node.pot
            shares *= loss < BLUNDER
            shares += (loss == 0) & ~shares.any(axis=0)
        cleaned: ByCombo = shares / np.maximum(shares.sum(axis=0), LEAST_SHARE)
        return cleaned

    def allow_for_price(self, mix: dict[Action, ByCombo], node: solver.Node) -> None:
        """Go on with more hands than the tree does, or with fewer, and let those be the best."""
        scale = self.defence() / defence(node.pot, node.call, self.bot.game.rules)
        tree_raises = node.moves[-1].amount
        if abs(scale - 1) < 0.02 and (self.table.legal.raises or not tree_raises):
            return
        equity, folds = self.equity(), mix[FOLD]
        weight = self.range_of(self.seat) @ (1 - folds)
        if scale < 0.98:
            wanted = weight * scale**0.85  # a little more, as a bluff that is called may still win
            # What matters against a huge bet is how a hand does against the strong ones.
            strong = equity >= np.quantile(equity[self.held], 0.85)
            kept = self.best(self.equity(strong) if scale < 0.2 else equity, 1 - folds, wanted)
            mix |= {move: row * kept for move, row in mix.items()}
            mix[FOLD] = 1 - (1 - folds) * kept
        else:
            more = self.best(equity, folds, weight * (scale - 1))
            added = folds * np.maximum(more, self.is_priced_in(equity))
            mix[FOLD], mix[CALL] = folds - added, mix[CALL] + added
        if not tree_raises:
            self.raise_for_value(mix, equity)

    def play_by_equity(self, mix: dict[Action, ByCombo]) -> None:
        """Off the tree: call with as many hands as the price asks for, and raise with the best."""
        equity, call = self.equity(), self.table.legal.call
        mix[CALL] += 1
        if call:
            defends = self.best(equity, mix[CALL], self.defence() * self.range_of(self.seat).sum())
            mix[CALL] = defends * (equity * (self.pot() + call) >= call)
            mix[CALL] = np.maximum(mix[CALL], self.is_priced_in(equity / 2))
            mix[FOLD] = 1 - mix[CALL]
        self.raise_for_value(mix, equity)

    def raise_for_value(self, mix: dict[Action, ByCombo], equity: ByCombo) -> None:
        table, fair = self.table, 1 / len(self.table.live)
        if amounts := table.legal.raises:
            least = fair + (1 - fair) * 0.3
            least = max(least, equity.max() - NEAR_THE_NUTS) if table.legal.call else least
            amount = min(max(table.pot_raise(2 / 3), amounts[0]), amounts[-1])
            raises = mix[CALL] * (equity >= least)
            mix[games.raise_to(amount)], mix[CALL] = raises, mix[CALL] - raises

    def is_priced_in(self, equity: ByCombo) -> ByCombo:
        """With bets to come, or prizes at stake, a weak hand gets only a part of its equity."""
        legal = self.table.legal
        realised = 0.6 if legal.raises or self.bot.game.payouts else 1
        is_enough: ByCombo = realised * equity * (self.pot() + legal.call) >= legal.call
        return is_enough

    def best(self, equity: ByCombo, among: ByCombo, weight: float) -> ByCombo:
        """How much of each combo is in the best `weight` of this part of our range."""
        order = np.argsort(-equity, kind="stable")
        weights = (self.range_of(self.seat) * among)[order]
        taken = np.empty(len(order))
        taken[order] = weights.cumsum() - weights / 2 <= weight
        taken[equity >= equity.max() - NEAR_THE_NUTS] = 1  # no price makes the nuts fold
        return taken

    def equity(self, among: ByCombo | int = 1) -> ByCombo:
        """Against that part of the other seats' ranges."""
        table, found = self.table, np.zeros(len(self.held))
        rivals = [self.range_of(seat) for seat in table.live if seat != self.seat]
        blend = among * sum(each / each.sum() for each in rivals) / len(rivals)
        found[self.held] = pe.equity_many(
            *(pe.COMBOS[self.held], table.board, pe.Range.from_weights(blend), len(rivals)),
            ranking=table.rules.ranking,
            samples=None if table.board and len(rivals) == 1 else 2000,
            seed=0,
            threads=self.bot.threads,
        ).equity
        return found

    def pot(self) -> int:
        """Without the chips that we cannot call."""
        most = self.table.bets[self.seat] + self.table.legal.call
        return self.table.pot - sum(max(bet - most, 0) for bet in self.table.bets)

    def defence(self) -> float:
        return defence(self.pot(), self.table.legal.call, self.table.rules)


def defence(pot: int, call: int, rules: games.Rules) -> float:
    """The share of a range that must go on, or else any bluff would pay."""
    prize = max(pot - call, rules.big_blind / 2)  # a blind may be short, or missing
    return prize / (prize + call)


def child(node: solver.Node, steps: list[Any]) -> solver.Node | None:
    try:
        return node.child(steps)
    except pe.PokerError:  # the tree has ended, by an all-in or by checking the hand down
        return None


def in_big_blinds(rules: games.Rules) -> dict[str, Any]:
    """All that a strategy depends on."""

    def scaled(chips: Any) -> Any:
        if isinstance(chips, tuple):
            return [*map(scaled, chips)]
        return chips and Fraction(chips, rules.big_blind)

    facts = {key: value for key, value in asdict(rules).items() if key not in IMMATERIAL}
    streets = [each | {"name": "", "bet": scaled(each["bet"])} for each in facts.pop("streets")]
    return facts | {key: scaled(facts[key]) for key in IN_CHIPS} | {"streets": streets}
