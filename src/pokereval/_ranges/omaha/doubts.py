"""Omaha patterns that mean one thing in ProPokerTools' syntax, and another to most players."""

import re

from pokereval._cards.cards import RANKS

_RANK = "[2-9tjqka]"
_ANY_CARDS = re.compile(f"((?:{_RANK}[cdhs]?)+)(xx+)")
_SUIT_SHAPE = re.compile(f"({_RANK}{{2,}})(ds|ss|s|rb|r|o)")
_ACE_CANNOT_CLIMB = re.compile(r"a([2-9tjq])\+|([2-9tjq])a\+")
_LOW_ACE = re.compile(r"(?:^|\[)a-([2-8])(?:$|\])")


def doubt_about(words: list[str], typed: str) -> str | None:
    """How to write each meaning of a pattern, if it has two. `words` are its parts, in lower case.

    >>> doubt_about(["aaxx"], "AAxx")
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
