"""`pokereval casino`: its options, and the game that they describe."""

from pathlib import Path
from typing import Annotated, Any

import typer

import pokereval as pe
from pokereval._checks.arguments import one_of
from pokereval._checks.errors import PokerError
from pokereval._files import read_text, read_toml
from pokereval.cli._commands.casino.games import (
    CaribbeanStudCommand,
    GameCommand,
    LetItRideCommand,
    PaiGowCommand,
    VideoPokerCommand,
)
from pokereval.cli._options import common as options

_LONGEST_PAYTABLE = 20_000
_SHORT_NAMES = {
    "caribbean": "caribbean-stud",
    "letitride": "let-it-ride",
    "paigow": "pai-gow",
    "videopoker": "video-poker",
}

_GAMES: dict[str, type[GameCommand[Any]]] = {
    "caribbean-stud": CaribbeanStudCommand,
    "let-it-ride": LetItRideCommand,
    "pai-gow": PaiGowCommand,
    "video-poker": VideoPokerCommand,
}
# The options that each action takes, beyond those that all do.
_ACTIONS = {
    "play": {"bet", "rounds", "seats", "bank", "mistakes"},
    "advise": {"cards", "upcard", "seen", "as_json"},
    "analyze": {"strategy", "samples", "as_json"},
}
# The parameters that the command line does not spell as Python does.
_SPELLINGS = {"cards": "a list of cards", "as_json": "--json", "machine": "--game"}
_MACHINES = "jacks-or-better, deuces-wild, joker-poker, double-bonus or double-double-bonus"


def _text(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


def casino(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(_GAMES)}.")],
    action: Annotated[str, typer.Argument(metavar="ACTION", help="play, advise or analyze.")],
    cards: Annotated[list[str] | None, typer.Argument(help="The cards to advise on.")] = None,
    machine: Annotated[
        str | None,
        typer.Option(
            "--game", metavar="NAME", help=f"Video poker: {_MACHINES}. [default: jacks-or-better]"
        ),
    ] = None,
    paytable: Annotated[str | None, _text("FILE", "TOML lines such as flush = 5.")] = None,
    coins: Annotated[
        int | None, _text("N", "Video poker: the bet that the paytable is for.")
    ] = None,
    play_multiple: Annotated[int | None, _text("N", "Antes in the play bet: 1 or 2.")] = None,
    jackpot: Annotated[str | None, _text("METER", "Add the jackpot, at this meter.")] = None,
    min_pair: Annotated[str | None, _text("RANK", "The lowest pair that pays.")] = None,
    wheel: options.Wheel = None,
    commission: Annotated[str | None, _text("PART", "Such as 5%.")] = None,
    upcard: Annotated[str | None, _text("CARD", "advise: the dealer's up card.")] = None,
    seen: Annotated[str | None, _text("CARDS", "advise: other cards out of play.")] = None,
    strategy: Annotated[str | None, _text("NAME", "analyze: such as best.")] = None,
    samples: Annotated[int | None, _text("N", "analyze: Pai Gow deals to sample.")] = None,
    bet: Annotated[str | None, _text("AMOUNT", "play: your bet. [default: 10]")] = None,
    rounds: Annotated[int | None, _text("N", "play: stop after N rounds.")] = None,
    seats: Annotated[int | None, _text("N", "play: seats, yours and bots'.")] = None,
    bank: Annotated[bool, typer.Option("--bank", help="play: be the Pai Gow banker.")] = False,
    mistakes: Annotated[
        bool, typer.Option("--mistakes", help="play: show what each mistake costs.")
    ] = False,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play a casino game, get advice on a hand, or work out the house edge.

    Example: pokereval casino caribbean-stud advise "As Kd Jc 8h 3s" --upcard Jd

    Example: pokereval casino video-poker advise 2cKsQsJs9s --game deuces-wild
    """
    given = {
        name: value for name, value in locals().items() if value is not None and value is not False
    }
    game = one_of("game", _SHORT_NAMES.get(game, game), _GAMES)
    action = one_of("action", "analyze" if action == "analyse" else action, _ACTIONS)
    _refuse_strays(given, game, {name: command.takes for name, command in _GAMES.items()})
    _refuse_strays(given, action, _ACTIONS)

    # These load NumPy, which the other commands should not wait for.
    from pokereval.cli._commands.casino import actions

    command = _make(_GAMES[game], given)
    if action == "play":
        actions.play(command, bet or 10, rounds, 1 if seats is None else seats, seed, mistakes)
    elif action == "advise":
        actions.advise(command, pe.parse_cards(cards or []), as_json)
    else:
        actions.analyze(command, as_json)


def _refuse_strays(given: dict[str, Any], choice: str, takes: dict[str, set[str]]) -> None:
    """Refuse an option that belongs only to other choices."""
    if strays := given.keys() & set().union(*takes.values()) - takes[choice]:
        stray = min(strays, key=lambda name: name.removeprefix("as_"))
        option = _SPELLINGS.get(stray, f"--{stray.replace('_', '-')}")
        raise PokerError(f"{option} does not apply to {choice}")


def _make(kind: type[GameCommand[Any]], given: dict[str, Any]) -> GameCommand[Any]:
    if (path := given.get("paytable")) is None:
        return kind(given)
    # First without the paytable, so that a fault in another option is not blamed on the file.
    kind({name: value for name, value in given.items() if name not in ("paytable", "coins")})
    try:
        return kind(given | {"paytable": read_paytable(path)})
    except (PokerError, TypeError) as error:
        raise PokerError(f"{path}: {error}") from None


def read_paytable(path: str) -> dict[str, Any]:
    """Lines such as `flush = 5`, at the top or under `[paytable]`."""
    with Path(path).open("rb") as binary:
        text = read_text(binary, _LONGEST_PAYTABLE)
    if len(text) > _LONGEST_PAYTABLE:
        raise PokerError(f"a paytable may have at most {_LONGEST_PAYTABLE:,} characters")
    table = read_toml(text.rstrip("\x1a"))
    if set(table) == {"paytable"} and isinstance(table["paytable"], dict):
        return table["paytable"]
    return table
