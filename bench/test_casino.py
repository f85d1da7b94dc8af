"""No peer solves these games, so each is timed alone."""

from itertools import cycle

import pytest

from pokereval import casino, random_hands
from pokereval.casino._pai_gow.house_way import all_patterns
from pokereval.casino._video_poker.draws import counted_draws
from pokereval.casino._video_poker.paylines import first_lines

PAI_GOW = casino.PaiGow(wheel="second")

ANALYSES = {
    "Caribbean Stud, exact": (casino.CaribbeanStud().analyze, 0.052243),
    "Let It Ride, exact": (casino.LetItRide().analyze, 0.035057),
    "Pai Gow, house way, 20 million deals": (lambda: PAI_GOW.analyze(seed=1), 0.027212),
    "Pai Gow, best, 20 million deals": (lambda: PAI_GOW.analyze("best", seed=1), 0.025485),
}


@pytest.mark.parametrize("name", ANALYSES)
def test_analysis(alone, name):
    analyze, edge = ANALYSES[name]
    found = alone(name, analyze, setup=all_patterns.cache_clear)
    assert found.house_edge == pytest.approx(edge, abs=1e-6 + 3 * found.stderr)


def test_pai_gow_advice(alone):
    all_patterns(PAI_GOW._ranking)
    assert len(alone("Pai Gow, advice", lambda: PAI_GOW.advise("As Ks Kd Qc Jh Td 3c"))) == 18


@pytest.mark.parametrize(
    ("game", "edge"), [("jacks-or-better", 0.00456096), ("joker-poker", -0.00646297)]
)
def test_video_poker_paytable(alone, game, edge):
    """A plain C++ count takes 0.5 s on a Zen 3. That is the time to reach, and 0.1 s the aim."""

    def forget():
        counted_draws.cache_clear()
        first_lines.cache_clear()

    found = alone(
        f"Video poker, {game}, from cold (plain C++: 0.5 s, not paired)",
        lambda: casino.VideoPoker(game).analyze(),
        setup=forget,
        rounds=11,
    )
    assert found.house_edge == pytest.approx(edge, abs=1e-8)


def test_video_poker_advice(alone):
    game, hands = casino.VideoPoker(), cycle(random_hands(1000, 5, seed=1).tolist())
    game.advise(next(hands))
    assert len(alone("Video poker, advice", lambda: game.advise(next(hands)), rounds=1000)) == 32
