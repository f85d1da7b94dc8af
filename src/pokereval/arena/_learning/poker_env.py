"""The PettingZoo environment."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from pokereval._checks.arguments import flag, one_of, seed_or_random, whole_number, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._pickling import Recipe, recipe
from pokereval._ranking.deck import derived_seed
from pokereval.arena._learning.encoder import Encoder, legal_numbers, numbered_action
from pokereval.arena._learning.observers import (
    FlatObserver,
    NestedObserver,
    layout_for,
    nested_bounds,
)
from pokereval.arena._learning.vector_base import read_stack, read_stacks
from pokereval.games import Rules, View
from pokereval.games._engine.position import log_between
from pokereval.games._rules.rules import check_rules

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("arena.env needs PettingZoo: pip install pettingzoo") from error

_OPTIONS = ("stacks", "hands", "board")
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
_NOT_STORED = (
    *("_encoder", "_stacks", "_flat", "_layout", "_actions"),
    *("_actor", "_legal", "_observer", "_all_zero", "_all_false"),
)


class PokerEnv(AECEnv):  # type: ignore[misc]
    """What `env` makes, from the same arguments: one hand an episode, and an agent a seat."""

    truncations: dict[str, bool]
    _observer: FlatObserver | NestedObserver | None
    _all_zero: dict[str, int]
    _all_false: dict[str, bool]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "pokereval_v0",
        "render_modes": list(_RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self,
        rules: Rules,
        players: int = 2,
        stack: int | Iterable[int] = 1000,
        bet_sizes: Iterable[float] = (0.5, 1),
        render_mode: str | None = None,
        *,
        flat: bool = False,
        seed: int | None = None,
    ) -> None:
        super().__init__()
        self._set_table(rules, players, stack, bet_sizes, flag("flat", flat))
        self.render_mode = render_mode and one_of("render_mode", render_mode, _RENDER_MODES)
        self.action_spaces = {
            agent: spaces.Discrete(self._encoder.actions) for agent in self.possible_agents
        }
        self.observation_spaces = self._new_spaces(self._encoder.players)
        # The first `reset()` then deals episode 0, as `reset(seed)` does.
        self._deal(seed_or_random(seed), -1, {})

    @property
    def encoder(self) -> Encoder:
        """What numbers the actions, and makes the flat observation. `policy_bot` takes it."""
        return self._encoder

    @property
    def state_space(self) -> spaces.Box:
        """The space of what `state` returns."""
        return _vector_space(self._encoder.players * self._encoder.size)

    def observation_space(self, agent: str) -> spaces.Dict:
        """The space of what `observe` returns for this agent."""
        return self.observation_spaces[one_of("agent", agent, self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Discrete[Any]:
        """The numbers of all actions, legal or not. The mask says which are legal now."""
        return self.action_spaces[one_of("agent", agent, self.possible_agents)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal a hand. `options` may give it "stacks", "hands" and "board", as in `Rules.deal`."""
        if options is not None and not isinstance(options, Mapping):
            raise wrong_type("options", "a dict", options)
        # Other keys must pass, because PettingZoo's own test sends one. A slip must not.
        for key in {*(options or ())} - {*_OPTIONS}:
            if meant := get_close_matches(str(key).lower(), _OPTIONS, 1):
                raise PokerError(f"reset has no option {quoted(key)}: did you mean {meant[0]!r}?")
        if seed is None:
            self._deal(self._seed, self._episodes, options or {})
        else:
            self._deal(seed_or_random(seed), 0, options or {})
        if self.render_mode == "human":
            self.render()

    def step(self, action: int | None) -> None:
        """Play the selected agent's action, which is None once its hand is over or truncated."""
        if not self.agents:
            raise PokerError("every agent has left this hand: call reset()")
        agent = self.agent_selection
        if self._actor is None or self.terminations[agent] or self.truncations[agent]:
            if action is not None:
                raise PokerError(f"{agent} is done, so its only valid action is None")
            if not self._hand.done:  # it cannot go on without one of its players
                self.truncations = dict.fromkeys(self.agents, True)
            self._was_dead_step(action)
            return
        number = whole_number("the action", action, 0, self._actions - 1)
        shown = self._hand.copy() if self.render_mode == "human" else None
        self._hand.apply(numbered_action(self._hand, self._legal, number))
        self._pass_turn()
        if shown is not None:
            print(log_between(shown, self._hand))

    def observe(self, agent: str) -> dict[str, Any]:
        """What this agent may see, as "observation", and its legal actions, as "action_mask"."""
        seat = self._seat_of(agent)
        legal = tuple(self._legal) if seat == self._actor else ()
        mask = _mask(legal, self._actions).copy()
        if self._observer is None:
            hand, unit = self._hand, self._encoder.stack
            self._observer = (
                FlatObserver(hand, unit, self._layout) if self._flat else NestedObserver(hand, unit)
            )
        return {"observation": self._observer.observe(seat), "action_mask": mask}

    def view(self, agent: str) -> View:
        """What this agent may see, as the `games.View` that a bot takes."""
        return self._hand.view(self._seat_of(agent))

    def state(self) -> NDArray[np.float32]:
        """Every seat's flat observation, end to end. It has hidden cards, so it is for critics."""
        views = map(self.view, self.possible_agents)
        return np.concatenate([self._encoder.observe(view) for view in views])

    def render(self) -> str | None:
        """The log of the hand: returned in "ansi" mode, and printed in "human" mode."""
        if self.render_mode == "human":
            print(self._hand.log)
        return self._hand.log if self.render_mode == "ansi" else None

    def __repr__(self) -> str:
        return f"<PokerEnv of {self._encoder.rules} for {len(self.possible_agents)}>"

    def close(self) -> None:
        """There is nothing to release."""

    def __reduce__(self) -> Recipe:
        made = recipe(
            "arena.env",
            rules=self._encoder.rules,
            players=self._encoder.players,
            stack=self._stacks,
            bet_sizes=self._encoder.bet_sizes,
            flat=self._flat,
        )
        state = {
            _STORED_NAMES.get(name, name): value
            for name, value in vars(self).items()
            if name not in _NOT_STORED
        }
        return (*made, state)

    def __setstate__(self, state: dict[str, Any]) -> None:
        attributes = {stored: name for name, stored in _STORED_NAMES.items()}
        state = {attributes.get(name, name): value for name, value in state.items()}
        if "_rules" in state:  # Pickles of 0.1.0 have no recipe, and hold every attribute.
            rules, stack, sizes, _ = map(state.pop, ("_rules", "_stack", "_sizes", "_actions"))
            self._set_table(rules, len(state["possible_agents"]), stack, sizes, flat=False)
        self.__dict__.update(state)
        self._follow_hand()
        self._actor, self._legal = (
            self._hand.actor,
            legal_numbers(self._hand, self._encoder.bet_sizes),
        )

    def _set_table(
        self, rules: Rules, players: int, stack: Any, bet_sizes: Iterable[float], flat: bool
    ) -> None:
        check_rules(rules)
        players = whole_number("players", players, 2, rules.max_players)
        if isinstance(stack, range):
            raise PokerError(
                "only vector_env draws stacks from a range: give one number or a list, "
                'and vary them with reset(options={"stacks": ...})'
            )
        self._stacks = read_stack(stack, players)
        self._encoder, self._flat = Encoder(rules, players, max(self._stacks), bet_sizes), flat
        self._layout, self._actions = layout_for(rules, players), self._encoder.actions
        self.possible_agents = [f"player_{seat}" for seat in range(players)]

    def _seat_of(self, agent: str) -> int:
        agents = self.possible_agents
        try:
            return agents.index(agent)
        except ValueError:
            return agents.index(one_of("agent", agent, agents))

    def _deal(self, seed: int, episode: int, options: Mapping[str, Any]) -> None:
        """Nothing changes until the options have made a hand."""
        stacks = self._stacks
        if options.get("stacks") is not None:
            stacks = read_stacks("stacks", options["stacks"], len(stacks))
        deal = derived_seed(seed, f"episode {episode}")
        hands, board = options.get("hands"), options.get("board")
        self._hand = self._encoder.rules.deal(stacks, deal, hands, board)
        self._seed, self._episodes = seed, episode + 1
        self._follow_hand()
        self.agents = self.possible_agents[:]
        # Chips are observed as parts of `stack`, so more chips need wider bounds.
        most = -(-(sum(stacks) + self._encoder.rules.dead_money) // self._encoder.stack)
        if most > len(stacks) and not self._flat:
            seats = self.observation_spaces[self.agents[0]]["observation"]["seats"]  # type: ignore[index]
            if most > seats.high.max():
                self.observation_spaces = self._new_spaces(most)
        self._cumulative_rewards = self._all_zero.copy()
        self._skip_agent_selection = None
        self.truncations = self._all_false.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._pass_turn()

    def _follow_hand(self) -> None:
        self._observer = None  # until someone observes
        # Each step starts new dicts, which wrappers may change, and a copy is the fastest way.
        self._all_zero = dict.fromkeys(self.possible_agents, 0)
        self._all_false = dict.fromkeys(self.possible_agents, False)

    def _pass_turn(self) -> None:
        hand, agents = self._hand, self.agents
        self._actor, self._legal = hand.actor, legal_numbers(hand, self._encoder.bet_sizes)
        self.agent_selection = agents[self._actor or 0]
        if self._actor is not None:
            self.rewards, self.terminations = self._all_zero.copy(), self._all_false.copy()
        else:
            self.rewards = dict(zip(agents, hand.payoffs, strict=True))
            self.terminations = dict.fromkeys(agents, True)
            self._accumulate_rewards()

    def _new_spaces(self, most: int) -> dict[str, spaces.Dict]:
        """`most` is all the chips on the table, as observed."""
        encoder, by_agent = self._encoder, {}
        for agent in self.possible_agents:
            seen: spaces.Space[Any] = _vector_space(encoder.size)
            if not self._flat:
                bounds = nested_bounds(encoder.rules, encoder.players, most).items()
                seen = spaces.Dict(
                    {name: spaces.Box(0, top, dtype=top.dtype.type) for name, top in bounds}
                )
            mask = spaces.Box(0, 1, (encoder.actions,), np.int8)
            by_agent[agent] = spaces.Dict({"observation": seen, "action_mask": mask})
        return by_agent


@lru_cache(maxsize=256)
def _mask(legal: tuple[int, ...], actions: int) -> NDArray[np.int8]:
    """It is shared, so callers hand out copies."""
    mask = np.zeros(actions, np.int8)
    mask[list(legal)] = 1
    return mask


def _vector_space(size: int) -> spaces.Box:
    # Neither the chips of a later hand nor the number of raises has a bound to speak of.
    return spaces.Box(0, np.finfo(np.float32).max, (size,), np.float32)
