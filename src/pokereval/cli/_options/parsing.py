"""Catches what the parser would misread, such as a card that a shell split from its option."""

from itertools import takewhile
from typing import Any

from typer.core import TyperCommand

from pokereval._cards.cards import card_count
from pokereval._checks.errors import PokerError
from pokereval.cli._readers.amounts import read_amounts

_SHORT_OPTIONS = {"-b": "--board", "-g": "--game", "-o": "--output", "-r": "--ranking"}
_REPEATABLE = ("--blueprint", "--file", "--column", "--player", "--seat-wild")

_MOST_CARDS = {"--board": 5, "-b": 5, "--dead": 52, "--wild": 52}
# By command, the hands that it needs. Until it has them, two cards or more are surely a hand.
_LEAST_HANDS = {"equity": 2, "showdown": 2, "rank": 1, "range": 1}


def refuse_repeats(arguments: list[str]) -> None:
    """The parser would keep the last of `--dead As --dead Ks`, and drop the other in silence."""
    given: set[str] = set()
    for word in takewhile("--".__ne__, arguments):
        name = word.partition("=")[0] if word.startswith("--") else _SHORT_OPTIONS.get(word[:2])
        if name in given:
            raise PokerError(f"{name} is given twice: give it once, with all that it should hold")
        if name and name not in _REPEATABLE:
            given.add(name)


class CardsCommand(TyperCommand):
    """Refuses such as `--board 2h7h9c Jd`."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = [
            part
            for word in takewhile("--".__ne__, args)
            for part in (word.split("=", 1) if word.startswith("--") else [word])
        ]
        ctx.meta["marked"] = "--" in args
        for at, option in enumerate(words[:-2] if self.name in _LEAST_HANDS else ()):
            given, loose = words[at + 1 : at + 3]
            if option in _MOST_CARDS and self._is_ambiguous(ctx, words[:at], option, given, loose):
                loose = " ".join(
                    [loose, *takewhile(lambda it: card_count(it) == 1, words[at + 3 :])]
                )
                raise PokerError(
                    f"{loose} may belong to {option}, or be a hand: write {option} "
                    f'"{given} {loose}" with all of its cards in quotes, or put {loose} before '
                    f"{option}"
                )
        return super().parse_args(ctx, args)

    def _is_ambiguous(
        self, ctx: Any, before: list[str], option: str, given: str, loose: str
    ) -> bool:
        count = card_count(loose)
        if not count or card_count(given) + count > _MOST_CARDS[option]:
            return False
        values, _, _ = self.make_parser(ctx).parse_args(before)
        name = next(each.name for each in self.params if each.param_type_name == "argument")
        hands = len(values.get(name or "") or ())
        return count == 1 or (option != "--wild" and hands >= _LEAST_HANDS[self.name or ""])


class PayoutsCommand(TyperCommand):
    """Reads `--payouts 50 30 20` as three prizes. The parser would take the last two for stacks."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        words = [
            part
            for word in args
            for part in (word.split("=", 1) if word.startswith("--payouts=") else [word])
        ]
        if "--payouts" in words:
            start = words.index("--payouts") + 1
            run = list(takewhile(lambda word: not word.startswith("-"), words[start:]))
            if len(run) > 1:
                joined = [*words[:start], " ".join(run), *words[start + len(run) :]]
                given, _, _ = self.make_parser(ctx).parse_args(joined.copy())
                # Only in `--payouts 70/30 5000 3000` does the run hold the stacks too.
                if given.get("stacks") or len(read_amounts("payouts", run[0])[0]) == 1:
                    words = joined
        return super().parse_args(ctx, words)
