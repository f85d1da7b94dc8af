from datetime import UTC, datetime

import pytest

from pokereval import PokerError
from pokereval.history._formats.sites import header
from pokereval.history._formats.sites.dialects import dialect_of
from tests.history.formats.sites.texts import GG, TOURNAMENT, stars

HOLDEM, OMAHA = "Texas hold'em", "Omaha"


def read_header(line):
    return header.read_header(line, dialect_of(line))


@pytest.mark.parametrize(
    ("line", "game", "cards", "limit", "stakes"),
    [
        (stars("Hold'em No Limit (1,000/2,000)"), HOLDEM, 2, "no", "1,000 2,000"),
        (stars("Hold'em Pot Limit ($1/$2 - $60 Cap -  USD)"), HOLDEM, 2, "pot", "1 2"),
        (stars("Hold'em No Limit ($1/$2 - Ante $0.40 USD)"), HOLDEM, 2, "no", "1 2"),
        (stars("Hold'em Limit (€1/€2 EUR) [AAMS ID: M12]"), HOLDEM, 2, "fixed", "1 2"),
        (stars("{Razz (1/2) Club}  Omaha Pot Limit (5/10)"), OMAHA, 4, "pot", "5 10"),
        (stars("HORSE (Razz Limit, $1/$2 USD)"), "razz", 7, "fixed", "1 2"),
        (stars("Mixed Omaha H/L (Omaha Hi/Lo No Limit, 5/10)"), "Omaha hi-lo", 4, "no", "5 10"),
        (stars("8-Game (7 Card Stud Limit, 20/40)"), "seven-card stud", 7, "fixed", "20 40"),
        (stars("Fusion Pot Limit ($1/$2 USD)"), "Fusion", 4, "pot", "1 2"),
        (
            stars("Single Draw 2-7 Lowball No Limit ($1/$2)"),
            *("deuce-to-seven single draw", 5, "no", "1 2"),
        ),
        (
            TOURNAMENT.format("Hold'em Pot Limit Pre-Flop, No Limit Post-Flop", "10/20"),
            *(HOLDEM, 2, "no", "10 20"),
        ),
        (
            TOURNAMENT.format("6+ Hold'em No Limit", "Button Blind 50 - Ante 50"),
            *("short-deck hold'em", 2, "no", "50"),
        ),
        (GG.format("PLO-6 ($0.1/$0.25($0.05))"), OMAHA, 6, "pot", "0.1 0.25"),
        (GG.format("Omaha Pot Limit ($1/$2)").replace("HD", "AF"), OMAHA, 4, "no", "1 2"),
        (
            GG.format("Tournament #5, PLO (6-Max) #2 Hold'em No Limit - Level9(500/1,000(125))"),
            *(HOLDEM, 2, "no", "500 1,000"),
        ),
    ],
)
def test_games_and_stakes(line, game, cards, limit, stakes):
    contest = read_header(line).contest
    assert (contest.game.name, contest.game.hole_cards, contest.limit) == (game, cards, limit)
    assert contest.stakes == tuple(stakes.split())


@pytest.mark.parametrize("kind", ["Game", "Hand", "Zoom Hand", "Home Game", "Home Game Hand"])
@pytest.mark.parametrize(
    "time",
    [
        "2009/01/02 3:04:05 ET",
        "2009/01/02 - 03:04:05 (ET)",
        "2009/01/02 9:04:05 CET [2009/01/02 3:04:05 ET]",
        "2009/01/02 8:04:05 UTC+0 [2009/01/02 3:04:05 ET] [AAMS ID: M4]",
    ],
)
def test_the_time_is_the_sites_own(kind, time):
    found = read_header(f"PokerStars {kind} #12:  Razz Limit ($1/$2) - {time}")
    assert (found.hand_id, found.time) == ("12", datetime(2009, 1, 2, 8, 4, 5, tzinfo=UTC))


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (stars("Split Hold'em No Limit ($1/$2 USD)"), "not supported"),
        (stars("Chinese Poker ($1/$2 USD)"), "not supported"),
        (stars("Hold'em ($1/$2 USD)"), "limit is not stated"),
        (stars("Hold'em No Limit"), "stakes"),
        (stars("Razz Limit (1/2)").replace("/01/", "/13/"), "no such time"),
    ],
)
def test_what_is_not_understood_is_refused(line, why):
    with pytest.raises(PokerError, match=why):
        read_header(line)
