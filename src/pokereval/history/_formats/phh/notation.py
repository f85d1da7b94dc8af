"""PHH's notation for actions and cards."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from pokereval._cards.cards import CARDS, JOKER
from pokereval._checks.errors import PokerError, quoted
from pokereval.games._engine.card_source import BOARD, Held
from pokereval.history._hand import Kind, RecordedAction

_TEXTS = {None: "??"} | {card: str(card) for card in CARDS[:JOKER]}
_CARDS = {text.lower(): card for card, text in _TEXTS.items()}
_SEAT = re.compile("p[1-9][0-9]{0,2}")
_AMOUNT = re.compile(r"([0-9]{1,30})(\.[0-9]{0,30})?(e[-+]?[0-9]{1,2})?|\.[0-9]{1,30}")
_LONGEST_CACHED = 40

# What a player's verb means when nothing follows it.
_KINDS: dict[str, Kind] = {"f": "fold", "cc": "call", "pb": "bring-in", "sd": "draw", "sm": "muck"}
_VERBS = {kind: verb for verb, kind in _KINDS.items()} | {"show": "sm"}


def read_actions(texts: Sequence[str]) -> Iterator[RecordedAction]:
    """The action that each text, such as "p1 cbr 6", stands for."""
    are_short = max(map(len, texts), default=0) <= _LONGEST_CACHED
    return map(_parse_cached if are_short else _parse, texts)


def write_action(action: RecordedAction) -> str:
    """The action in PHH's notation."""
    kind, seat, cards, amount, text = action
    if kind == "comment":
        return f"# {text}"
    if kind == "raise":
        return f"p{seat + 1} cbr {amount}"
    if cards is None:
        return f"p{seat + 1} sm -"
    if kind == "deal":
        return f"d dh p{seat + 1} {_write_cards(cards)}"
    if kind == "board":
        return f"d db {_write_cards(cards)}"
    words = f"p{seat + 1} {_VERBS[kind]}"
    return f"{words} {_write_cards(cards)}" if cards else words


def _parse(text: str) -> RecordedAction:
    match text.partition("#")[0].lower().split():
        case []:
            return RecordedAction("comment", text=text)
        case ["d", "db", cards]:
            return RecordedAction("board", BOARD, _read_cards(cards), text=text)
        case ["d", "dh", player, cards]:
            return RecordedAction("deal", _read_seat(player), _read_cards(cards), text=text)
        case [player, verb] if verb in _KINDS:
            return RecordedAction(_KINDS[verb], _read_seat(player), text=text)
        case [player, "sm", "-"]:
            return RecordedAction("show", _read_seat(player), None, text=text)
        case [player, "sm", cards]:
            return RecordedAction("show", _read_seat(player), _read_cards(cards), text=text)
        case [player, "sd", cards]:
            return RecordedAction("draw", _read_seat(player), _read_cards(cards), text=text)
        case [player, "cbr", number] if _AMOUNT.fullmatch(number):
            amount = int(number) if number.isdigit() else Decimal(number)
            return RecordedAction("raise", _read_seat(player), amount=amount, text=text)
    raise PokerError("this is not a PHH action")


# Most actions recur from hand to hand.
_parse_cached = lru_cache(maxsize=1 << 15)(_parse)


def _read_seat(word: str) -> int:
    if not _SEAT.fullmatch(word):
        raise PokerError(f"{quoted(word)} is not a player such as p1")
    return int(word[1:]) - 1


def _read_cards(word: str) -> Held:
    plain = word.replace("10", "t")
    try:
        return tuple([_CARDS[plain[at : at + 2]] for at in range(0, len(plain), 2)])
    except KeyError as error:
        raise PokerError(f"{quoted(error.args[0])} is not a card") from None


def _write_cards(cards: Held) -> str:
    return "".join([_TEXTS[card] for card in cards])
