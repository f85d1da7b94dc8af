"""Public values as JSON, and what it means for today's to agree with a release's."""

import hashlib
import json
import math
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from itertools import islice
from pathlib import Path

import numpy as np
import pytest

import pokereval as pe
from pokereval import arena, casino, games, history, solver

HERE = Path(__file__).parent
RELEASES = sorted(path.parent for path in HERE.glob("*/results.json"))

POSITION = "actor done legal stacks bets payoffs pot pots street live hands up_cards board history"

# Records hold digests of these, so a line must not change. Give a new member a case of its own.
MEMBERS = {
    pe.BestHand: "strength ranking category cards plays_as",
    pe.EquityResult: "equity win tie stderr samples exact method",
    pe.Range: "weights",
    pe.Ranking: "kind jokers wild bug decks wheel",
    pe.ShowdownResult: "winners shares hands lows",
    arena.BotError: "args bot hand seed",
    arena.MatchResult: "names hands seed net bb_per_100 stderr curve",
    casino.Analysis: "outcomes exact deals house_edge net stderr stdev",
    casino.CaribbeanStud: "play_multiple paytable jackpot",
    casino.Jackpot: "start reset contribution shares prizes break_even",
    casino.LetItRide: "paytable min_pair",
    casino.PaiGow: "wheel commission",
    casino.Setting: "front back",
    casino.Table: "actor done payoffs totals meter",
    casino.View: "seat cards house options hands",
    games.Rules: "name streets limit ranking use hi_lo blinds straddles posts ante ante_from "
    "bring_in cap max_players",
    games.State: f"{POSITION} log",
    games.Street: "name bet down up board draw pair_bet shared_if_short",
    games.Table: "button button_draw hands_dealt seating stacks winner",
    games.View: f"{POSITION} log seat cards",
    history.Record: "variant players actions starting_stacks finishing_stacks",
    history.Replay: "stacks payoffs chip done state",
    pe.PokerError: "args",
    pe.Equities: "equity win tie stderr",
    pe.HandClass: "made draws outs",
    pe.HandClasses: "made draws outs",
    pe.Potentials: "strength positive negative",
    casino.VideoPoker: "game paytable",
    games.Batch: "actor done stacks bets payoffs pot street hands boards",
    history.PlayerStats: "name hands net unit bb_per_100 all_in_adjusted_net vpip pfr sites",
    solver.Node: "player actions board pot paid frequencies",
    solver.PushFold: "stack ante push call value exploitability",
    solver.SampledICM: "values stderr",
    solver.Solution: "spot iterations stopped ev exploitability",
    solver.Spot: "oop ip board pot stack rake rake_cap ranking max_raises leads decisions",
}


def plain(value):
    """The value as JSON, read through its public members."""
    if isinstance(value, Enum):
        return value.name
    if isinstance(value, pe.Card | Fraction | Decimal | range):
        return str(value)
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else float(value)
    if isinstance(value, np.generic):
        return plain(value.item())
    if isinstance(value, np.ndarray):
        # Rounded, because adding in another order may move the last bits.
        cells = value.astype(float).round(9) + 0.0 if value.dtype.kind == "f" else value
        return f"{value.dtype}{list(value.shape)} {_checksum(cells.tolist())}"
    if isinstance(value, pe.OmahaRange):
        return [value.cards, len(value), digest(islice(value, 0, 20_000, 7))]
    for kind, members in MEMBERS.items():
        if isinstance(value, kind):
            return {name: plain(getattr(value, name)) for name in members.split()}
    if isinstance(value, Mapping):
        return {_key(key): plain(each) for key, each in value.items()}
    return [plain(each) for each in value]


def digest(value):
    """Stands in for a value that is too long to keep."""
    return _checksum(plain(value))


def _key(key):
    return key.name if isinstance(key, Enum) else str(plain(key))


def _checksum(facts):
    return hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:16]


def differences(released, today, where=""):
    """Where today's JSON departs from the release's. A new key is no departure."""
    if isinstance(released, dict) and isinstance(today, dict):
        for key, each in released.items():
            if key in today:
                yield from differences(each, today[key], f"{where}/{key}")
            else:
                yield f"{where}/{key} is gone"
    elif isinstance(released, list) and isinstance(today, list) and len(released) == len(today):
        for place, pair in enumerate(zip(released, today, strict=True)):
            yield from differences(*pair, f"{where}/{place}")
    elif released != today and not _nearly_equal(released, today):
        yield f"{where} was {released!r}, and is {today!r}"


def _nearly_equal(one, other):
    floats = isinstance(one, float) and isinstance(other, float)
    return floats and math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-12)


def assert_agrees(released, today):
    found = list(differences(released, today))
    assert not found, "\n".join(found[:20])


def recorded(part):
    """Each entry in this part of every release's record, as a test's `name` and `released`."""
    return pytest.mark.parametrize(
        ("name", "released"),
        [
            pytest.param(name, entry, id=f"{release.name}-{name}")
            for release in RELEASES
            if (release / f"{part}.json").exists()
            for name, entry in json.loads((release / f"{part}.json").read_text("utf-8")).items()
        ],
    )
