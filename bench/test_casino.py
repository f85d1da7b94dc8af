"""No peer solves these games, so each is timed alone."""

import pytest

from pokereval import casino
from pokereval.casino._patterns import all_patterns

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
