"""The bot that an argument names."""

from collections.abc import Callable, Sequence

import pokereval as pe
from pokereval._checks.errors import PokerError, quoted
from pokereval.cli._readers.bot_source import load_users_bot
from pokereval.cli._terminal.output import write_note
from pokereval.games import Action, Rules, View

BUILT_IN = ("random", "call", "equity", "solver")

_DEEPEST = 500  # big blinds. Deeper stacks hardly change the play before the turn
_MOST_FOR_MULTIWAY = 6  # seats. Nine would need 1.6 GB for flops of three


def load_bot(text: str, rules: Rules, stacks: Sequence[int]) -> Callable[[View], Action]:
    if text == "solver":
        return pe.arena.SolverBot(_blueprint(rules, stacks))
    if text in BUILT_IN:
        bot: Callable[[View], Action] = getattr(pe.arena, f"{text}_bot")
        return bot
    if text.startswith("acpc:"):
        return pe.arena.Program(text.removeprefix("acpc:"))
    if not (text.endswith(".py") or text.rpartition(":")[0]):
        raise PokerError(f"unknown bot {quoted(text)}: use {', '.join(BUILT_IN)} or FILE.py:NAME")
    return load_users_bot(text)


def _blueprint(rules: Rules, stacks: Sequence[int]) -> "pe.solver.Solution":
    """It is solved on first use, and then kept in the cache."""
    # These bring NumPy, which the other commands start without.
    from pokereval.cli._options.cache import from_cache, write_cached
    from pokereval.cli._options.solving import run

    game = pe.solver.Preflop(
        rules,
        [min(stack, _DEEPEST * rules.big_blind) for stack in stacks],
        max_to_flop=3 if len(stacks) <= _MOST_FOR_MULTIWAY else 2,
    )
    # The seed is fixed, so that a match's own seed repeats it on any machine.
    blueprint, arguments, path = from_cache(game, [], {"seed": 1})
    if blueprint is None or arguments:
        write_note(f"note: solving a blueprint for {len(stacks)} seats, which is then cached")
        blueprint, is_interrupted = run(blueprint or game, arguments)
        write_cached(path, blueprint)
        if is_interrupted:
            write_note("note: the blueprint so far is cached, and the next use goes on from it")
            raise KeyboardInterrupt
    return blueprint
