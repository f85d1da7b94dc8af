"""Reads ranges as PokerStove, Equilab, Power-Equilab, PioSOLVER, GTO+ and eval7 write them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

from pokereval._checks.arguments import one_of
from pokereval._checks.errors import PokerError, quoted
from pokereval._ranges.combos import HOLDEM_ORDER, PAIRS, HandOrder
from pokereval._ranges.holdem.hands import named_combos

_LONGEST_TEXT = 100_000
_MOST_ITEMS = 5000

_NUMBER = r"(?:[0-9]{1,30}(?:\.[0-9]{0,400})?|\.[0-9]{1,400})(?:[eE][-+]?[0-9]{1,3})?"
_WORD = r"""[^\s,;"'()\[\]{}#:@\x1a-]"""
_END = rf"(?!{_WORD}|-)"
_COLON = "[ ]?:[ ]?"
_DIGIT_HAND = "(?:[2-9]|10){2}"  # such as 55, which could be a number
# "AA:0,55" may mean a weight of 0.55, or no aces and then fives.
_DECIMAL_COMMA = r"0,[0-9]+%?(?![^\s,;])"
# A prefix is Power-Equilab's percentage, as in 50:JJ,TT. It holds until the next one.
_TOKEN = re.compile(
    rf"""(?P<gap>[\s,;"'\x1a]+ | \#[ ]?\w+[ ]?\#) | (?P<brace>[{{}}])
    | \[\s*(?P<opens>{_NUMBER})\s*+%?\s*\] | \[\s*/\s*(?P<closes>{_NUMBER})\s*+%?\s*\]
    | (?P<group>{_NUMBER}(?:[ ]?%)?)\s*+\( | (?P<ungroup>\))
    | (?!{_DIGIT_HAND}{_COLON}(?!{_DIGIT_HAND}{_END}){_NUMBER}%?{_END})
      (?P<prefix>{_NUMBER}){_COLON}(?={_WORD})
    | (?P<hands>(?i:any\s+two(?:\s+cards)?){_END} | {_WORD}+(?:[ ]?-[ ]?{_WORD}+)?)
      (?:[ ]?(?P<mark>[:@])[ ]?(?P<weight>{_DECIMAL_COMMA}|(?:{_WORD}|-)*))?
    | (?P<stray>.)""",
    re.VERBOSE | re.DOTALL,
)
_PERCENT_WITH_COMMA = re.compile("[0-9]{1,2},[0-9]+%")
_PREFIX_WITH_COMMA = re.compile(f"[0-9]{{2}},[0-9]{_COLON}")
_EITHER_WAY_ROUND = re.compile(f"({_DIGIT_HAND}){_COLON}({_DIGIT_HAND}){_END}")
_PERCENTAGES = re.compile(f"(?:({_NUMBER}%)-)?({_NUMBER}%)")
_PERCENTAGE = re.compile(f"{_NUMBER}%")
_LABEL = re.compile(r"([0-9]*\.([0-9]+))[ ]?%")
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------", "\ufeff\u200b")

_Token = re.Match[str]


class _Item(NamedTuple):
    token: _Token
    weight: float
    group: _Token | None


def read_range(text: str, connectors: str | None, order: HandOrder = HOLDEM_ORDER) -> list[float]:
    """The weight of each combo. Where items overlap, the later one wins."""
    if connectors is not None:
        connectors = one_of("connectors", connectors, ("climb", "fixed"))
    if len(text) > _LONGEST_TEXT:
        raise PokerError(f"a range may have at most {_LONGEST_TEXT:,} characters")
    items = list(_items(_tokens(unicodedata.normalize("NFKC", text).translate(_DASHES))))

    def weigh(some: Iterable[_Item]) -> list[float]:
        weights = [0.0] * len(PAIRS)
        for token, weight, _ in some:
            with _pointing_at(token):
                for index in _combos("".join(token["hands"].split()), connectors, order):
                    weights[index] = weight
        return weights

    if not items:
        return weigh(items)
    first, group = items[0].token, items[0].group
    if group is None and (label := _LABEL.fullmatch(first[0])):
        if _is_size_of(label, rest := weigh(items[1:]), order):
            _check_percentages(items[1:])
            return rest
    elif group and group[0][-2].isspace() and (label := _LABEL.match(group[0])):
        inside = weigh(item._replace(weight=1.0) for item in items if item.group is group)
        if _is_size_of(label, inside, order):
            raise _error_at(
                group,
                f"this may be a weight or the size of the range: write {label[1]}%(...) with no "
                f"space, or {label[1]}%, ... with no brackets",
            )
    _check_percentages(items)
    return weigh(items)


def _check_percentages(items: list[_Item]) -> None:
    """Refuse one that may be the weight of the hands beside it, as in "AKs 50%" or in a table."""
    follows_hands = 0
    for left, right in pairwise(item.token for item in items):
        percentages = [each for each in (left, right) if _PERCENTAGE.fullmatch(each[0])]
        hands = [each for each in (left, right) if "%" not in each[0] and not each["mark"]]
        if not percentages or not hands:
            continue
        gap = left.string[left.end() : right.start()]
        follows_hands += hands[0] is left
        if not gap.strip(" \t") or follows_hands > 1:
            named, part = hands[0][0], percentages[0][0]
            raise _error_at(
                percentages[0],
                f"this may be a weight or more hands: write {named}:{part} for a weight, "
                f"or {named}, {part} to add the best {part} of hands",
            )


def _is_size_of(label: re.Match[str], weights: list[float], order: HandOrder) -> bool:
    """Charts count combos or weigh them, and a chart for hold'em may be used with another deck."""
    sizes = (
        100 * sum(measure(weights[index]) for index in combos) / len(combos)
        for combos in (order.combos, HOLDEM_ORDER.combos)
        for measure in (float, bool)
    )
    return any(abs(size - float(label[1])) <= 0.5 * 10.0 ** -len(label[2]) for size in sizes)


def _error_at(token: _Token, reason: str) -> PokerError:
    return PokerError(f"{quoted(token[0])} at character {token.start() + 1}: {reason}")


@contextmanager
def _pointing_at(token: _Token) -> Iterator[None]:
    try:
        yield
    except PokerError as error:
        raise _error_at(token, str(error)) from None


def _tokens(text: str) -> list[_Token]:
    """All that bears on the weights, which braces and tags such as #UTG# do not."""
    tokens: list[_Token] = []
    brace, items = None, 0
    for token in _TOKEN.finditer(text):
        if token["stray"]:
            raise _error_at(token, "this does not belong in a range")
        if token["brace"]:
            if (token[0] == "{") == bool(brace):
                raise _error_at(token, "braces must open and close in turn")
            brace = None if brace else token
        elif not token["gap"]:
            if token["hands"] and (items := items + 1) > _MOST_ITEMS:
                raise _error_at(token, f"a range may have at most {_MOST_ITEMS:,} items")
            if _has_decimal_comma(token):
                raise _error_at(
                    token, "write a percentage with a point, or a space after the comma"
                )
            tokens.append(token)
    if brace:
        raise _error_at(brace, "this brace is never closed")
    prefixes = [token for token in tokens if token["prefix"]]
    if prefixes and all(map(_both_spellings, prefixes)):
        raise _error_at(
            prefixes[0], f"tools disagree on this, so write {_both_spellings(prefixes[0])}"
        )
    _check_bare_percentages(tokens)
    return tokens


def _check_bare_percentages(tokens: list[_Token]) -> None:
    """Refuse such as AA@0.5 and [0.5]AA[/0.5], unless a larger number shows that it is percent."""
    bare = {
        token: number
        for token in tokens
        if "%" not in token[0]
        and (number := token["weight"] if token["mark"] == "@" else token["opens"])
        and re.fullmatch(_NUMBER, number)
        and float(number)
    }
    if bare and max(map(float, bare.values())) <= 1:
        token, number = next(iter(bare.items()))
        forms = "{1}(...) or {1}%(...)" if token["opens"] else "{0}:{1} or {0}:{1}%"
        raise _error_at(
            token, f"tools disagree on this, so write {forms.format(token['hands'], number)}"
        )


def _has_decimal_comma(token: _Token) -> bool:
    patterns = (_PERCENT_WITH_COMMA, _PREFIX_WITH_COMMA) if token["hands"] else ()
    return any(pattern.match(token.string, token.start()) for pattern in patterns)


def _both_spellings(prefix: _Token) -> str | None:
    """Both spellings, if this prefix does not show by itself that percentages come first."""
    if found := _EITHER_WAY_ROUND.match(prefix.string, prefix.start()):
        return f"{found[1]}:{found[2]}% or {found[2]}:{found[1]}%"
    if 0 < float(number := prefix["prefix"]) <= 1:
        return f"{number}(...) or {number}%(...)"
    return None


def _items(tokens: list[_Token]) -> Iterator[_Item]:
    group: _Token | None = None  # a bracket that is open, or the latest prefix
    group_weight = 1.0
    for token in tokens:
        with _pointing_at(token):
            if token["hands"]:
                weight = _item_weight(token, group is not None) * group_weight
                yield _Item(token, weight, group)
            elif token["closes"] or token["ungroup"]:
                _check_closes(group, token)
                group, group_weight = None, 1.0
            elif group and not (group["prefix"] and token["prefix"]):
                raise PokerError("a weighted group cannot be inside another")
            else:
                written = token["group"] or (token["opens"] or token["prefix"]) + "%"
                group, group_weight = token, _weight(written.replace(" ", ""))
    if group and not group["prefix"]:
        raise _error_at(group, "this group is never closed")


def _check_closes(group: _Token | None, token: _Token) -> None:
    if group is None or not group["opens" if token["closes"] else "group"]:
        raise PokerError("this closes no group")
    if token["closes"] and float(token["closes"]) != float(group["opens"]):
        raise PokerError(f"this does not match {group[0]}")


def _item_weight(token: _Token, in_group: bool) -> float:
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


def _combos(word: str, connectors: str | None, order: HandOrder) -> Sequence[int]:
    if "%" not in word:
        return named_combos(word, connectors)
    ends = _PERCENTAGES.fullmatch(word)
    if not ends:
        raise PokerError("this is not a percentage such as 15% or 5%-15%")
    return order.between(*sorted(map(_weight, ends.groups("0"))))
