"""Says in words what an Omaha range was read as, since its text often surprises."""

from pokereval._cards.cards import RANKS, SUITS, format_cards
from pokereval._ranges.omaha.grid import cards_of
from pokereval._ranges.omaha.terms import (
    ANY,
    SUIT_VARIABLES,
    Both,
    Choice,
    Either,
    Hands,
    Part,
    Pattern,
    Percentage,
    Place,
    Span,
    Term,
)

_RANK_WORDS = "deuce three four five six seven eight nine ten jack queen king ace"
_RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
_SUIT_NAMES = dict(zip(SUITS, ("club", "diamond", "heart", "spade"), strict=True))
_MOST_HANDS_NAMED = 3


def words_for(term: Term, cards: int) -> str:
    def bracketed(terms: tuple[Term, ...]) -> list[str]:
        return [f"({words_for(each, cards)})" for each in terms]

    match term:
        case Pattern():
            return _pattern(term)
        case Percentage(start, end, hi_lo):
            less = f" less the best {start:g}%" if start else ""
            game = "hi-lo" if hi_lo else "high"
            return f"the best {end:g}%{less}, by {game} equity against a random hand"
        case Hands(masks) if len(masks) > _MOST_HANDS_NAMED:
            return f"{len(masks):,} listed hands"
        case Hands(masks):
            names = [format_cards(hand[::-1]) for hand in cards_of(masks, cards).tolist()]
            return " or ".join(names) or "no hand"
        case Either(terms):
            return " or ".join(bracketed(terms)) or "no hand"
        case Both(terms, without):
            return " but not ".join([" and ".join(bracketed(terms)), *bracketed(without)])


def _pattern(pattern: Pattern) -> str:
    names = [_part(part) for part in pattern.parts if part != (ANY, ANY)]
    if not names:
        return "any hand"
    words = " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
    places = [part for part in pattern.parts if isinstance(part, Place)]
    variables = {place.suit for place in places if place.suit in SUIT_VARIABLES}
    # Players often fill a hand with x, as in AAKx, and mean any cards.
    if variables == {"x"} and pattern.parts[-1] == (ANY, "x") and places[0].rank != ANY:
        words += "; x stands for one suit, so write * for any card"
    return words


def _part(part: Part) -> str:
    match part:
        case Span():
            lowest, highest = ("".join(map(str, part.member(step))) for step in (0, part.steps))
            return f"one of {lowest} up to {highest}"
        case Choice(items):
            return f"one of {'/'.join(map(str, items))}"
        case Place():
            return _place(part)


def _place(place: Place) -> str:
    rank, suit = place
    if rank == ANY and suit in SUITS:
        return f"a {_SUIT_NAMES[suit]}"
    noun = _RANK_NAMES.get(rank, "card" if rank == ANY else f"card of rank {rank}")
    article = "the" if place.is_a_card else "an" if rank in "8A" else "a"
    if suit == ANY:
        return f"{article} {noun}"
    of_suit = f"{_SUIT_NAMES[suit]}s" if suit in SUITS else f"suit {suit}"
    return f"{article} {noun} {'of' if rank in RANKS + ANY else 'in'} {of_suit}"
