"""Splits a dealer's log into matches, and works out the game of each, which the log omits."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import NamedTuple, TextIO

from pokereval._checks.errors import PokerError, quoted
from pokereval.history._formats.acpc.game import (
    ENDLESS_STACK,
    USUAL_STACK,
    Game,
    check_game,
    usual_game,
)
from pokereval.history._formats.acpc.gamedef import game_in_file, write_gamedef
from pokereval.history._formats.acpc.logged_hand import StateLine, hand_of, split_line
from pokereval.history._hand import HandWithText

# The bytes of the file of this name that lies beside the one being read, or None if none does.
Beside = Callable[[str], bytes | None]

_A_HAND = re.compile(r"^[ \t]*STATE:[0-9]+:", re.MULTILINE)
_HEADING = "# name/game/hands/seed "
_USUAL_GAMES = {
    "holdem.limit.2p.reverse_blinds.game": ("fixed", 2),
    "holdem.limit.3p.game": ("fixed", 3),
    "holdem.nolimit.2p.reverse_blinds.game": ("no", 2),
    "holdem.nolimit.3p.game": ("no", 3),
}
_RAISE = re.compile(r"r([0-9]{1,10})")
_HANDS_TRIED = 1000


class _Match(NamedTuple):
    game_file: str | None
    lines: dict[int, str]  # by number


def is_log(head: str) -> bool:
    """Whether a file that starts with this text is a dealer's log."""
    return _A_HAND.search(head) is not None


def read_hands(
    stream: TextIO, file: str, beside: Beside = lambda _: None
) -> Iterator[HandWithText | PokerError]:
    """Each hand of a log, or what is wrong with it."""
    for match in _matches(stream):
        try:
            game, note = _game_of(match, beside)
        except PokerError as error:
            yield PokerError(f"{file}, from line {min(match.lines)}: {error}")
            continue
        gamedef, names = write_gamedef(game), set[str]()
        for number, text in match.lines.items():
            try:
                line = split_line(text.strip())
                # A log that is cut inside its last name would invent a player.
                if names and not text.endswith("\n") and line.names[-1] not in names:
                    raise PokerError("the log stops in the middle of this line")
                names.update(line.names)
            except PokerError as error:
                yield PokerError(f"{file}, line {number}: {error}")
                continue
            try:
                hand = hand_of(game, line, f"{file}, hand {line.number}")
            except PokerError as error:
                yield PokerError(f"{file}, line {number}: {error}{note}")
            else:
                yield HandWithText(hand, f"{gamedef}\n{text.strip()}")


def _matches(stream: TextIO) -> Iterator[_Match]:
    """A dealer may add to a log, and each match then has its own heading."""
    match = _Match(None, {})
    for number, text in enumerate(stream, 1):
        line = text.strip()
        is_heading = line.startswith(_HEADING)
        if is_heading or line.startswith("SCORE:"):
            if match.lines:
                yield match
            words = line.removeprefix(_HEADING).split() if is_heading else []
            # This kind of path takes both kinds of slash.
            match = _Match(PureWindowsPath(words[-3]).name if len(words) > 3 else None, {})
        elif line and not line.startswith(("#", ";")):
            match.lines[number] = text
    if match.lines:
        yield match


def _game_of(match: _Match, beside: Beside) -> tuple[Game, str]:
    """The game, and what to add to the message about a hand that does not fit it."""
    name = match.game_file
    if name and (data := beside(name)) is not None:
        return game_in_file(io.BytesIO(data), name), f" (the game is that of {name})"
    if name in _USUAL_GAMES:
        note = f" (if the dealer's {name} was not the usual one, put it beside the log)"
        return usual_game(*_USUAL_GAMES[name]), note
    try:
        return _game_shown_by(match), " (the game was worked out from the first hands)"
    except PokerError as error:
        cure = (
            f"put {quoted(name)} beside the log"
            if name
            else f"put its game file beside the log, and start with '{_HEADING}NAME FILE 0 0'"
        )
        raise PokerError(f"the game is not known, as {error}: {cure}") from None


def _game_shown_by(match: _Match) -> Game:
    """Hold'em at the usual stakes, if the payoffs show those and no hand says otherwise."""
    hands: dict[int, StateLine] = {}
    for number, text in match.lines.items():
        with suppress(PokerError):  # it is reported in its turn
            hands[number] = split_line(text.strip())
    if not hands:
        raise PokerError("no line is a whole hand")
    first = list(hands.items())[:_HANDS_TRIED]
    losses = {-payoff for _, line in first for payoff in line.payoffs if payoff < 0}
    betting = " ".join(line.betting for line in hands.values()) + " "
    largest = max(map(int, _RAISE.findall(betting)), default=0)

    seats = len(first[0][1].names)
    game = usual_game("no", seats)
    if largest or ("r" not in betting and losses & {*game.rules.blinds}):
        losses &= {*game.rules.blinds}  # a raise states its own size, and so shows no stakes
        # Only an all-in, after which rounds go by with no betting, shows how deep the stacks are.
        is_shown = largest == USUAL_STACK or "/ " in betting
        game = game._replace(stacks=(largest if is_shown else ENDLESS_STACK,) * seats)
    else:
        game = usual_game("fixed", seats)
    check_game(*game)
    stakes = "{} with blinds of {}/{}".format(game.rules, *game.rules.blinds)
    for number, line in first:
        try:
            result = hand_of(game, line, "").result
            if result and result.contradiction:
                raise PokerError(result.contradiction)
        except PokerError as error:
            raise PokerError(f"line {number} does not fit {stakes} ({error})") from None
    if not losses:
        raise PokerError("no payoff shows the blinds")
    return game
