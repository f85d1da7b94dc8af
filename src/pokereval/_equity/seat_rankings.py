"""What `ranking=` means to a showdown: one ranking for the table, or one for each seat."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from pokereval._cards.cards import Card
from pokereval._checks.arguments import short_list, wrong_type
from pokereval._checks.errors import PokerError, counted
from pokereval._equity.layouts import chosen_ranking, rules_of
from pokereval._ranking.ranking import Ranking, as_ranking, check_strengths_compare, wild_ids
from pokereval.games import Rules
from pokereval.games._rules.wilds import FollowTheQueen

MOST_SEATS = 100

GivenRankings = Ranking | str | Iterable[Ranking | str] | None


def read_rankings(game: Rules | str, given: GivenRankings) -> Ranking | list[Ranking]:
    """The table's ranking, or else the seats', which compare and have the same deck."""
    _, rules = rules_of(game)
    if given is None or (isinstance(given, Ranking | str) and rules.wilds is None):
        return chosen_ranking(game, given)
    if isinstance(given, Ranking | str):
        return _with_more_wilds(game, as_ranking(given))
    if not isinstance(given, Iterable):
        raise wrong_type("ranking", "a Ranking, the name of one, or a list with one a seat", given)

    rankings: list[Ranking] = []
    for seat, each in enumerate(short_list("ranking", given, MOST_SEATS)):
        try:
            rankings.append(_with_more_wilds(game, as_ranking(each)))
            check_strengths_compare(rankings[0], rankings[seat])
            _check_same_deck(rankings[0], rankings[seat])
        except (PokerError, TypeError) as error:
            raise type(error)(f"seat {seat}: {error}") from None
    if not rankings:
        raise PokerError("ranking is empty: give one ranking, or one for each seat")
    return rankings


def for_each_seat(
    game: Rules | str, read: Ranking | list[Ranking], holdings: Sequence[list[Card]]
) -> list[Ranking]:
    """A ranking for each of these hands, unless the game's changing wilds were left out."""
    rankings = [read] * len(holdings) if isinstance(read, Ranking) else read
    if len(rankings) != len(holdings):
        raise PokerError(
            f"there are {len(holdings)} hands and {counted(len(rankings), 'ranking')}: "
            "give one for each seat"
        )
    name, rules = rules_of(game)
    if isinstance(rules.wilds, FollowTheQueen):
        _check_table_wilds(name, rules.wilds.rank, rankings)
    elif rules.wilds is not None:
        _check_own_wilds(name, read, holdings)
    return rankings


def _with_more_wilds(game: Rules | str, ranking: Ranking) -> Ranking:
    if not isinstance(game, Rules):
        return chosen_ranking(game, ranking)
    usual = game.ranking
    if replace(ranking, wild=usual.wild) != usual or wild_ids(usual) - wild_ids(ranking):
        raise PokerError(
            f"these rules of {game.name} are ranked by {usual!r}: ranking= may only add wild "
            f"cards to that, and {ranking!r} changes more"
        )
    return ranking


def _check_same_deck(first: Ranking, other: Ranking) -> None:
    if (first.jokers, first.decks) != (other.jokers, other.decks):
        raise PokerError(
            f"all seats are dealt from the same cards, but {first!r} and {other!r} differ in "
            "jokers or decks"
        )


def _check_table_wilds(name: str, leader: str, rankings: list[Ranking]) -> None:
    if len({ranking.wild for ranking in rankings}) > 1:
        raise PokerError(f"in {name} the same cards are wild for every seat")
    if leader not in rankings[0].wild.split():
        raise PokerError(
            f"the wilds of {name} depend on the order of the cards, so name them all, {leader} "
            f"included: ranking=Ranking(wild='{leader} 7'), or --wild '{leader} 7' in the command"
        )


def _check_own_wilds(
    name: str, read: Ranking | list[Ranking], holdings: Sequence[list[Card]]
) -> None:
    if isinstance(read, Ranking):
        raise PokerError(
            f"the wilds of {name} depend on which cards were face down, so give a ranking for "
            "each seat: ranking=[Ranking(wild='3'), ...], or --seat-wild for each in the command"
        )
    for seat, (ranking, cards) in enumerate(zip(read, holdings, strict=True)):
        if not any(map(ranking.is_wild, cards)):
            raise PokerError(
                f"seat {seat}: in {name} a hole card is always wild, but {ranking!r} makes none "
                "of this hand wild"
            )
