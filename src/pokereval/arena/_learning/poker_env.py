"""The PettingZoo environment."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from itertools import compress
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from pokereval._cards.cards import JOKER
from pokereval._cards.seeds import derived_seed
from pokereval._checks.arguments import (
    one_of,
    real_number,
    seed_or_random,
    short_list,
    whole_number,
    wrong_type,
)
from pokereval._checks.errors import PokerError
from pokereval._pickling import Recipe, recipe
from pokereval.games import CALL, FOLD, Action, Rules, View, draw, raise_to
from pokereval.games._engine.latest import entries_after, log_between
from pokereval.games._engine.position import known
from pokereval.games._rules.rules import chips, chips_by_seat

_ACTION_KINDS = ("fold", "check", "call", "bring-in", "bet", "raise", "draw")
_MOST_ACTIONS_A_STREET = 32
_MOST_BET_SIZES = 50
_RENDER_MODES = ("ansi", "human")
# What stored pickles call each private attribute. The keys may change, and the values may not.
_STORED_NAMES = {
    "_seed": "episode_seed",
    "_episodes": "episodes",
    "_hand": "hand_in_play",
    "_cumulative_rewards": "cumulative_rewards",
    "_skip_agent_selection": "skip_agent_selection",
}
# The recipe makes these, or they are read again from the hand.
_NOT_STORED = ("_rules", "_stack", "_sizes", "_actions", "_decisions", "_entries_read")


class PokerEnv(AECEnv):  # type: ignore[misc]
    """Actions: 0 folds, 1 checks or calls, 2 is the least raise, then one for each of `bet_sizes`,
    then the largest raise. In a draw game, one for each set of the sorted cards to discard follows.
    """

    truncations: dict[str, bool]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "pokereval_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules,
        players: int,
        stack: int,
        bet_sizes: Iterable[float] = (0.5, 1),
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if not isinstance(rules, Rules):
            raise wrong_type("rules", "a games.Rules", rules)
        players = whole_number("players", players, 2, rules.max_players)
        self._rules, self._stack = rules, chips("stack", stack, 1)
        sizes = short_list("bet_sizes", bet_sizes, _MOST_BET_SIZES)
        self._sizes = [real_number("a bet size", size, 1e-6, 1e6) for size in sizes]
        self.render_mode = render_mode and one_of("render_mode", render_mode, _RENDER_MODES)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seed, self._episodes = seed_or_random(None), 0

        self._actions = 4 + len(self._sizes) + (2**rules.hole_cards if rules.draws else 0)
        self.action_spaces = {
            agent: spaces.Discrete(self._actions) for agent in self.possible_agents
        }
        self.observation_spaces = self._new_spaces(players)
        self._deal(self._read_stacks(None))

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of what `observe` returns for this agent."""
        return self.observation_spaces[one_of("agent", agent, self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        """The numbers of all actions, legal or not. The mask says which are legal now."""
        return self.action_spaces[one_of("agent", agent, self.possible_agents)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a hand. `options["stacks"]` has one stack a seat, for this hand alone."""
        stacks = self._read_stacks(options)
        if seed is not None:
            self._seed, self._episodes = seed_or_random(seed), 0
        self._deal(stacks)
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | None) -> None:
        """Play the selected agent's action, which is None once its hand is over or truncated."""
        if not self.agents:
            raise PokerError("every agent has left this hand: call reset()")
        agent = self.agent_selection
        if self._hand.actor is None or self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise PokerError(f"{agent} is done, so its only valid action is None")
            if not self._hand.done:  # it cannot go on without one of its players
                self.truncations = dict.fromkeys(self.agents, True)
            self._was_dead_step(action)
            return
        actions = self._legal_actions(self._hand.view(self._hand.actor))
        number = whole_number("the action", action, 0, self._actions - 1)
        if number not in actions:
            raise PokerError(f"action {number} is masked: the legal ones are {sorted(actions)}")
        shown = self._hand.copy() if self.render_mode == "human" else None
        self._hand.apply(actions[number])
        self._update_agents()
        if shown is not None:
            print(log_between(shown, self._hand))

    def observe(self, agent: str) -> dict[str, Any]:
        """What this agent may see, as "observation", and its legal actions, as "action_mask"."""
        view = self._hand.view(
            self.possible_agents.index(one_of("agent", agent, self.possible_agents))
        )
        mask = np.zeros(self._actions, np.int8)
        mask[list(self._legal_actions(view))] = 1
        seats = [
            (
                view.stacks[seat] / self._stack,
                view.bets[seat] / self._stack,
                seat in view.live,
                seat == view.seat,
            )
            for seat in range(len(view.stacks))
        ]
        seen = {
            "hole": _counts(view.cards),
            "board": _counts(view.board),
            "up_cards": np.stack([_counts(known(cards)) for cards in view.up_cards]),
            "seats": np.array(seats, np.float32),
            "betting": self._betting(),
        }
        return {"observation": seen, "action_mask": mask}

    def render(self) -> str | None:
        """The log of the hand: returned in "ansi" mode, and printed in "human" mode."""
        if self.render_mode == "human":
            print(self._hand.log)
        return self._hand.log if self.render_mode == "ansi" else None

    def __repr__(self) -> str:
        return f"<PokerEnv of {self._rules} for {len(self.possible_agents)}>"

    def close(self) -> None:
        """There is nothing to release."""

    def __reduce__(self) -> Recipe:
        made = recipe(
            "arena.env",
            rules=self._rules,
            players=len(self.possible_agents),
            stack=self._stack,
            bet_sizes=self._sizes,
        )
        state = {
            _STORED_NAMES.get(name, name): value
            for name, value in vars(self).items()
            if name not in _NOT_STORED
        }
        return (*made, state)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickles of 0.1.0 have no recipe, and hold every attribute under its own name.
        attributes = {stored: name for name, stored in _STORED_NAMES.items()}
        self.__dict__.update({attributes.get(name, name): value for name, value in state.items()})
        self._forget_decisions()

    def _read_stacks(self, options: Mapping[str, Any] | None) -> tuple[int, ...]:
        # Unknown keys must pass, because PettingZoo's own test sends one.
        if options is not None and not isinstance(options, Mapping):
            raise wrong_type("options", "a dict", options)
        players = len(self.possible_agents)
        if options is None or options.get("stacks") is None:
            return (self._stack,) * players
        stacks = chips_by_seat("stacks", options["stacks"], 1)
        if len(stacks) != players:
            raise PokerError(f"{players} players need {players} stacks, not {len(stacks)}")
        return stacks

    def _deal(self, stacks: tuple[int, ...]) -> None:
        deal = derived_seed(self._seed, f"episode {self._episodes}")
        self._hand = self._rules.deal(stacks, deal)
        self._forget_decisions()
        self._episodes += 1
        self.agents = self.possible_agents[:]
        # Chips are observed as parts of `stack`, so more chips need wider bounds.
        most = -(-sum(stacks) // self._stack)
        if most > len(stacks):
            seats = self.observation_spaces[self.agents[0]]["observation"]["seats"]  # type: ignore[index]
            if most > seats.high.max():
                self.observation_spaces = self._new_spaces(most)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self._skip_agent_selection = None
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._update_agents()

    def _update_agents(self) -> None:
        payoffs = self._hand.payoffs if self._hand.done else [0] * len(self.agents)
        self.rewards = dict(zip(self.agents, payoffs, strict=True))
        self.terminations = dict.fromkeys(self.agents, self._hand.done)
        self.agent_selection = self.agents[self._hand.actor or 0]
        self._accumulate_rewards()

    def _legal_actions(self, view: View) -> dict[int, Action]:
        """By number. Where two sizes come to the same amount, only the first is offered."""
        legal, last_raise = view.legal, 3 + len(self._sizes)
        if view.actor != view.seat:
            return {}
        if legal.draw:
            cards = sorted(view.cards)
            chosen = (
                [bits >> place & 1 for place in range(len(cards))]
                for bits in range(2 ** len(cards))
            )
            return dict(enumerate((draw(compress(cards, each)) for each in chosen), last_raise + 1))
        actions = {0: FOLD, 1: CALL} if legal.can_fold else {1: CALL}
        if amounts := legal.raises:
            for number, amount in (
                (2, amounts[0]),
                (last_raise, amounts[-1]),
                *enumerate(map(view.pot_raise, self._sizes), 3),
            ):
                if amount in amounts and raise_to(amount) not in actions.values():
                    actions[number] = raise_to(amount)
        return actions

    def _forget_decisions(self) -> None:
        self._decisions: list[deque[tuple[float, ...]]] = []  # the latest of each street
        self._entries_read = 0

    def _betting(self) -> NDArray[np.float32]:
        # Only what is new is read, or a war of raises would take quadratic time.
        for kind, seat, amount in entries_after(self._hand, self._entries_read):
            self._entries_read += 1
            if kind == "street":
                self._decisions.append(deque(maxlen=_MOST_ACTIONS_A_STREET))
            elif kind in _ACTION_KINDS and seat is not None:
                size = amount / (self._rules.hole_cards if kind == "draw" else self._stack)
                self._decisions[-1].append((seat + 1, _ACTION_KINDS.index(kind) + 1, size))
        history = np.zeros((len(self._rules.streets), _MOST_ACTIONS_A_STREET, 3), np.float32)
        for street, actions in enumerate(self._decisions):
            if actions:
                history[street, : len(actions)] = list(actions)
        return history

    def _new_spaces(self, most: int) -> dict[str, spaces.Dict]:
        """`most` is all the chips on the table, in starting stacks."""
        return {
            agent: self._new_space(len(self.possible_agents), most)
            for agent in self.possible_agents
        }

    def _new_space(self, players: int, most: int) -> spaces.Dict:
        def counts(*shape: int) -> spaces.Box:
            return spaces.Box(0, 8, (*shape, JOKER + 1), np.int8)

        betting_shape = (len(self._rules.streets), _MOST_ACTIONS_A_STREET, 3)
        seen: dict[str, spaces.Space[Any]] = {
            "hole": counts(),
            "board": counts(),
            "up_cards": counts(players),
            "seats": spaces.Box(0, float(most), (players, 4), np.float32),
            "betting": spaces.Box(
                0, float(max(most, len(_ACTION_KINDS))), betting_shape, np.float32
            ),
        }
        mask = spaces.Box(0, 1, (self._actions,), np.int8)
        return spaces.Dict({"observation": spaces.Dict(seen), "action_mask": mask})


def _counts(cards: Iterable[int]) -> NDArray[np.int8]:
    faces = np.array([min(card, JOKER) for card in cards], np.intp)
    return np.bincount(faces, minlength=JOKER + 1).astype(np.int8)
