"""`pokereval casino`: its options, and the game that they describe."""

from pathlib import Path
from typing import Annotated, Any

import typer

import pokereval as pe
from pokereval._checks.arguments import one_of
from pokereval._checks.errors import PokerError
from pokereval._files import as_text, read_toml
from pokereval.cli._options import common as options

_LONGEST_PAYTABLE = 20_000
_SHORT_NAMES = {"caribbean": "caribbean-stud", "letitride": "let-it-ride", "paigow": "pai-gow"}

# The options that each game takes, beyond those that all do.
_GAMES = {
    "caribbean-stud": {"paytable", "play_multiple", "jackpot", "upcard"},
    "let-it-ride": {"paytable", "min_pair"},
    "pai-gow": {"wheel", "commission", "samples", "bank"},
}
_ACTIONS = {
    "play": {"bet", "rounds", "seats", "bank"},
    "advise": {"cards", "upcard", "seen", "json"},
    "analyze": {"strategy", "samples", "json"},
}


def _text(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text)


def casino(
    game: Annotated[str, typer.Argument(metavar="GAME", help=f"One of {', '.join(_GAMES)}.")],
    action: Annotated[str, typer.Argument(metavar="ACTION", help="play, advise or analyze.")],
    cards: Annotated[list[str] | None, typer.Argument(help="The cards to advise on.")] = None,
    paytable: Annotated[str | None, _text("FILE", "TOML lines such as flush = 5.")] = None,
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
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Play a casino game, get advice on a hand, or work out the house edge.

    Example: pokereval casino caribbean-stud advise "As Kd Jc 8h 3s" --upcard Jd
    """
    given = {name for name, value in locals().items() if value is not None and value is not False}
    given = {"json" if name == "as_json" else name for name in given}
    game = one_of("game", _SHORT_NAMES.get(game, game), _GAMES)
    action = one_of("action", "analyze" if action == "analyse" else action, _ACTIONS)
    for choice, takes in ((game, _GAMES), (action, _ACTIONS)):
        if stray := given & set().union(*takes.values()) - takes[choice]:
            option = (
                "a list of cards" if min(stray) == "cards" else f"--{min(stray).replace('_', '-')}"
            )
            raise pe.PokerError(f"{option} does not apply to {choice}")

    # These load NumPy, which the other commands should not wait for.
    from pokereval.cli._commands.casino import play, reports

    rules = _rules(
        game,
        paytable,
        play_multiple=play_multiple,
        jackpot=None if jackpot is None else pe.casino.Jackpot(jackpot),
        min_pair=min_pair,
        wheel=wheel,
        commission=commission,
    )
    if action == "play":
        play.play(rules, bet or 10, rounds, 1 if seats is None else seats, bank, seed)
    elif action == "advise":
        reports.advise(rules, pe.parse_cards(cards or []), upcard, seen or "", as_json)
    else:
        reports.analyze(rules, strategy, samples, seed, as_json)


def _rules(game: str, paytable: str | None, **settings: Any) -> Any:
    makers = (pe.casino.CaribbeanStud, pe.casino.LetItRide, pe.casino.PaiGow)
    make: Any = dict(zip(_GAMES, makers, strict=True))[game]
    settings = {name: value for name, value in settings.items() if value is not None}
    rules = make(**settings)
    if paytable is None:
        return rules
    try:
        return make(paytable=read_paytable(paytable), **settings)
    except (pe.PokerError, TypeError) as error:
        raise pe.PokerError(f"{paytable}: {error}") from None


def read_paytable(path: str) -> dict[str, Any]:
    """Lines such as `flush = 5`, at the top or under `[paytable]`."""
    with as_text(Path(path).open("rb")) as stream:
        text = stream.read(_LONGEST_PAYTABLE + 1)
    if len(text) > _LONGEST_PAYTABLE:
        raise PokerError(f"a paytable may have at most {_LONGEST_PAYTABLE:,} characters")
    table = read_toml(text.rstrip("\x1a"))
    if set(table) == {"paytable"} and isinstance(table["paytable"], dict):
        return table["paytable"]
    return table
