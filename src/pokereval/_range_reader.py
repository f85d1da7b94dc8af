"""Reads ranges as PokerStove, Equilab, PioSOLVER, GTO+ and eval7 write them."""

import re
import unicodedata
from collections.abc import Iterator

from pokereval._cards import RANKS, parse_cards, plain_spelling
from pokereval._combos import INDEX_OF, MEMBERS, PAIRS, best_combos, hand_name
from pokereval._errors import PokerError, quoted

_LONGEST_TEXT = 100_000
_MOST_ITEMS = 5000

_NUMBER = r"(?:[0-9]{1,30}(?:\.[0-9]{0,400})?|\.[0-9]{1,400})(?:[eE][-+]?[0-9]{1,3})?"
_WORD = r"""[^\s,;"'()\[\]:@\x1a-]"""
# "AA:0,55" may mean a weight of 0.55, or no aces and then fives.
_DECIMAL_COMMA = r"0,[0-9]+%?(?![^\s,;])"
_TOKEN = re.compile(
    rf"""(?P<gap>[\s,;"'\x1a]+)
    | \[\s*(?P<opens>{_NUMBER})\s*%?\s*\] | \[\s*/\s*(?P<closes>{_NUMBER})\s*%?\s*\]
    | (?P<group>{_NUMBER}%?)\( | (?P<ungroup>\))
    | (?P<hands>{_WORD}+(?:[ ]?-[ ]?{_WORD}+)?)
      (?:[ ]?(?P<mark>[:@])[ ]?(?P<weight>{_DECIMAL_COMMA}|(?:{_WORD}|-)*))?
    | (?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
_PERCENT_WITH_COMMA = re.compile("[0-9]{1,2},[0-9]+%")
_HAND = re.compile("([2-9tjqka])([2-9tjqkax])([so]?)")
_COMBO = re.compile("([2-9tjqka][cdhs]){2}")
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------", "\ufeff\u200b")

Hand = tuple[int, int, str]  # the higher rank, the lower, and "s", "o" or both


def read_range(text: str, connectors: str | None) -> list[float]:
    """The weight of each combo. Where items overlap, the later one wins."""
    if len(text) > _LONGEST_TEXT:
        raise PokerError(f"a range may have at most {_LONGEST_TEXT:,} characters")
    text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    weights = [0.0] * len(PAIRS)
    group: re.Match[str] | None = None
    group_weight, items = 1.0, 0
    for token in _TOKEN.finditer(text):
        try:
            if token["opens"] or token["group"]:
                if group:
                    raise PokerError("a weighted group cannot be inside another")
                group, group_weight = token, _weight(token["group"] or token["opens"] + "%")
            elif token["closes"] or token["ungroup"]:
                _check_closes(group, token)
                group, group_weight = None, 1.0
            elif token["stray"]:
                raise PokerError("this does not belong in a range")
            elif token["hands"]:
                if _PERCENT_WITH_COMMA.match(text, token.start()):
                    raise PokerError("write a percentage with a point, or a space after the comma")
                if (items := items + 1) > _MOST_ITEMS:
                    raise PokerError(f"a range may have at most {_MOST_ITEMS:,} items")
                weight = _item_weight(token, group is not None) * group_weight
                for index in _combos(token["hands"].replace(" ", ""), connectors):
                    weights[index] = weight
        except PokerError as error:
            raise _pointing_at(token, str(error)) from None
    if group:
        raise _pointing_at(group, "this group is never closed")
    return weights


def _pointing_at(token: re.Match[str], reason: str) -> PokerError:
    return PokerError(f"{quoted(token[0])} at character {token.start() + 1}: {reason}")


def _check_closes(group: re.Match[str] | None, token: re.Match[str]) -> None:
    if group is None or bool(group["opens"]) != bool(token["closes"]):
        raise PokerError("this closes no group")
    if token["closes"] and float(token["closes"]) != float(group["opens"]):
        raise PokerError(f"this does not match {group[0]}")


def _item_weight(token: re.Match[str], in_group: bool) -> float:
    if not token["mark"]:
        return 1.0
    if in_group:
        raise PokerError("this has both its own weight and its group's")
    if "," in token["weight"]:
        raise PokerError("write a weight with a point, as in 0.5, or put a space after the comma")
    return _weight(
        token["weight"].removesuffix("%") + "%" if token["mark"] == "@" else token["weight"]
    )


def _weight(text: str) -> float:
    if re.fullmatch(f"{_NUMBER}%?", text):
        weight = float(text[:-1]) / 100 if text.endswith("%") else float(text)
        if weight <= 1:
            return weight
    raise PokerError("a weight is from 0 to 1, or from 0% to 100%")


def _combos(typed: str, connectors: str | None) -> Iterator[int]:
    word = plain_spelling(typed)
    if word in ("random", "any", "all", "xx"):
        yield from range(len(PAIRS))
    elif word.endswith("%"):
        yield from best_combos(_weight(typed))
    elif _COMBO.fullmatch(word):
        low, high = sorted(parse_cards(word))
        if low == high:
            raise PokerError(f"{low} appears twice")
        yield INDEX_OF[low, high]
    else:
        for high_rank, low_rank, kinds in _hands(word, connectors):
            for name in {hand_name(high_rank, low_rank, kind) for kind in kinds}:
                yield from MEMBERS[name]


def _hands(word: str, connectors: str | None) -> list[Hand]:
    if word.count("-") == 1:
        return _span(*sorted(map(_hand, word.split("-"))))
    if (kickers := _HAND.fullmatch(word)) and kickers[2] == "x":
        top = RANKS.index(kickers[1].upper())
        return [(top, low, kickers[3] or "so") for low in range(top)]
    high, low, kinds = hand = _hand(word.removesuffix("+"))
    if not word.endswith("+"):
        return [hand]
    if high == low:
        return _span(hand, (12, 12, kinds))
    if high - low > 1 or high == 12 or connectors == "fixed":
        return _span(hand, (high, high - 1, kinds))
    if connectors == "climb":
        return _span(hand, (12, 11, kinds))
    kind = kinds if len(kinds) == 1 else ""
    name = hand_name(high, low, kind)
    raise PokerError(
        f"tools disagree on this, so write {name} or {name}-AK{kind}, "
        "or set connectors to 'fixed' or 'climb'"
    )


def _hand(word: str) -> Hand:
    found = _HAND.fullmatch(word)
    if not found or found[2] == "x":
        raise PokerError("this is not a hand such as AA, AKs, KTo+, A5s-A2s or AhKh")
    low, high = sorted(RANKS.index(letter.upper()) for letter in found.group(1, 2))
    if high == low and found[3]:
        raise PokerError("a pair is neither suited nor offsuit")
    return high, low, found[3] or "so"


def _span(first: Hand, last: Hand) -> list[Hand]:
    (high, low, kinds), (top, top_low, top_kinds) = first, last
    same_gap = high - low == top - top_low
    if kinds != top_kinds or not (same_gap or high == top != top_low):
        raise PokerError("the ends of a span must be alike, and share a top card or a gap")
    return [(high + step * same_gap, low + step, kinds) for step in range(top_low - low + 1)]
