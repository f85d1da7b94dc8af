"""The text of an Omaha range: its macros, where each part was typed, and what has two meanings."""

import re
import unicodedata
from itertools import pairwise

from pokereval._cards.cards import RANKS, plain_spelling
from pokereval._checks.errors import PokerError, quoted

_LONGEST_TEXT = 100_000
_LONGEST_EXPANDED = 200_000

_MACROS = {
    "ds": ":xxyy",
    "ss": ":xxyz",
    "s": ":xx",
    "o": ":xy",
    "np": "!rr",
    "nt": "!rrr",
    "op": ":rron",
    "tp": ":rroo",
    "0g": "akqj-",
    "1g": "(akqt-,akjt-,aqjt-)",
    "2g": "(akq9-,akt9-,ajt9-)",
    "b": "[a-j]",
    "m": "[t-7]",
    "z": "[6-2]",
    "l": "[a,2,3,4,5,6,7,8]",
    "w": "[a,2,3,4,5]",
    "n": "[k-9]",
    "f": "[k-j]",
    "r": "[a-t]",
}
_MACRO_NAMES = "|".join(sorted(_MACROS, key=len, reverse=True))
_PIECE = re.compile(rf"\$(?ai:(?P<macro>{_MACRO_NAMES}))|\S")
# The name of a range of ProPokerTools' or the user's, such as $FI25 or $low.
_OTHER_NAME = re.compile(rf"\$(?>{_MACRO_NAMES})[befgilmnopruv]\w*", re.ASCII | re.IGNORECASE)
_DASHES = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212", "------")

_RANK = "[2-9tjqka]"
_ANY_CARDS = re.compile(f"((?:{_RANK}[cdhs]?)+)(xx+)")
_SUIT_SHAPE = re.compile(f"({_RANK}{{2,}})(ds|ss|s|rb|r|o)")
_ACE_CANNOT_CLIMB = re.compile(r"a([2-9tjq])\+|([2-9tjq])a\+")
_LOW_ACE = re.compile(r"(?:^|\[)a-([2-8])(?:$|\])")


class RangeText:
    """A cursor over `plain`, which is in lower case and has no spaces."""

    def __init__(self, typed: str) -> None:
        if len(typed) > _LONGEST_TEXT:
            raise PokerError(f"a range may have at most {_LONGEST_TEXT:,} characters")
        self.at = 0
        self._typed = typed
        self._sources: list[tuple[int, int]] = []  # where each plain character was typed
        plain: list[str] = []
        for piece in _PIECE.finditer(typed):
            if piece["macro"]:
                meaning = _MACROS[piece["macro"].lower()]
                if meaning[0] in ":!" and (not plain or plain[-1] in "(,:!"):
                    meaning = f"(*{meaning})"  # with nothing to narrow, it narrows every hand
            else:
                meaning = plain_spelling(unicodedata.normalize("NFKC", piece[0]).translate(_DASHES))
            plain += meaning
            self._sources += [piece.span()] * len(meaning)
            if len(plain) > _LONGEST_EXPANDED:
                reason = (
                    f"with its macros, a range may have at most {_LONGEST_EXPANDED:,} characters"
                )
                raise self.error(reason, len(plain) - 1)
        self.plain = "".join(plain)

    def check_macros(self) -> None:
        """Refuse a name that only starts as a macro's does."""
        if found := _OTHER_NAME.search(self._typed):
            macro = _PIECE.findall(found[0])[0]
            raise PokerError(
                f"{quoted(found[0])} at character {found.start() + 1}: named ranges are not "
                f"supported, so write out the hands, or write {_MACROS[macro.lower()]} for ${macro}"
            )

    @property
    def next(self) -> str:
        """The character at the cursor, or "" at the end."""
        return self.plain[self.at : self.at + 1]

    def skip(self, expected: str) -> bool:
        """Move past this text, if it is next."""
        if found := self.plain.startswith(expected, self.at):
            self.at += len(expected)
        return found

    def take(self, expression: re.Pattern[str]) -> re.Match[str] | None:
        """Move past a match, if one is next."""
        if found := expression.match(self.plain, self.at):
            self.at = found.end()
        return found

    def typed_since(self, start: int) -> str:
        return self._typed[self._sources[start][0] : self._sources[self.at - 1][1]]

    def words_since(self, start: int) -> list[str]:
        """The plain text from `start` to the cursor, split where spaces were typed."""
        sources, places = self._sources, range(start + 1, self.at)
        gaps = [at for at in places if sources[at][0] > sources[at - 1][1]]
        return [self.plain[first:end] for first, end in pairwise([start, *gaps, self.at])]

    def error(self, reason: str, start: int | None = None) -> PokerError:
        """Point at all from `start` to the cursor, or else at the next character."""
        first = min(self.at if start is None else start, len(self._sources) - 1)
        last = first if start is None else max(first, self.at - 1)
        begins, ends = self._sources[first][0], self._sources[last][1]
        return PokerError(f"{quoted(self._typed[begins:ends])} at character {begins + 1}: {reason}")


def ambiguity_in(words: list[str], typed: str) -> str | None:
    """How to write each meaning of a pattern, if it has two. `words` are its parts, in lower case.

    >>> ambiguity_in(["aaxx"], "AAxx")
    'write AA** for any other cards, or AAyy for cards of one suit'
    """
    words = [word.replace("10", "t") for word in words]
    plain = "".join(words)
    if found := _ANY_CARDS.fullmatch(plain):
        cards, count = _spelt(found[1]), len(found[2])
        return (
            f"write {cards}{'*' * count} for any other cards, "
            f"or {cards}{'y' * count} for cards of one suit"
        )
    # After three ranks, a capital O or R is plainly a variable for the fourth.
    if (found := _SUIT_SHAPE.fullmatch(plain)) and not (found[1][2:] and typed[-1] in "OR"):
        return _suit_shape(_spelt(found[1]), found[2])
    if plain == "ds":
        return "write $ds for double-suited, or sd for a diamond and a spade"
    if typed == "r":
        return "write wxyz for four suits, or * for any card"
    if sum(len(re.findall(_RANK, word)) > 1 for word in words) > 1:
        hands = [*map(_spelt, words)]
        return f"write {','.join(hands)} for either, or {''.join(hands)} for one hand with all"
    if found := _ACE_CANNOT_CLIMB.fullmatch(plain):
        low = _spelt(found[1] or found[2])
        return f"write A[{low}-K] for an ace with that card or better, or A{low} for those two"
    if found := _LOW_ACE.search(plain):
        low = ",".join("A" + RANKS[: RANKS.index(found[1]) + 1])
        return f"write [{low}] for a low card, or [{found[1]}+] for that rank up to the ace"
    return None


def _suit_shape(ranks: str, ending: str) -> str:
    rest, last = ranks[:-1], ranks[-1]
    suited = "".join(f"{rank}x" for rank in ranks) if len({*ranks}) == len(ranks) else f"{ranks}$s"
    offsuit = "".join(map("".join, zip(ranks, "xyzw", strict=False)))
    return {
        "ds": f"write {ranks}$ds for double-suited, or {ranks}d*s for the {last}d and a spade",
        "ss": f"write {ranks}$ss for single-suited, or {ranks}s*s for the {last}s and a spade",
        "s": f"write {suited} for suited, or {rest}[{last}s] for the {last} of spades",
        "o": f"write {offsuit} for offsuit, or {ranks}N for a card of another rank",
        "r": f"write {ranks}:wxyz for four suits, or {ranks}N for a card of another rank",
        "rb": f"write {ranks}:wxyz for four suits, or {ranks}MN for two other ranks",
    }[ending]


def _spelt(plain: str) -> str:
    return re.sub(_RANK, lambda rank: rank[0].upper(), plain)
