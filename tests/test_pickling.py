"""Public values pickle and copy, and pickles stored by a release keep opening."""

import base64
import copy
import json
import pickle
from fractions import Fraction
from pathlib import Path

import pytest

import pokereval as pe
from pokereval import casino, games, history
from pokereval._pickling import restore
from pokereval.history._formats import sites
from pokereval.history._formats.acpc import logged_hand
from pokereval.history._record import record_of
from tests.games.playing import check_down, play
from tests.history.formats.acpc.texts import NO_LIMIT
from tests.history.samples import site_text

# Add to this file for each new value or format, and never rewrite an entry.
STORED = json.loads(Path(__file__).with_name("stored_pickles.json").read_text())


def part_dealt_deck():
    deck = pe.Deck("joker", seed=7, without="As")
    deck.deal(3)
    return deck


def small_solution():
    spot = pe.solver.Spot("AsAh,2s2h", "KsKh", "3c 4d 8h 9s Jd", 100, 100, "100%")
    return pe.solver.solve(spot, iterations=0)


def unsolved_blueprint():
    game = pe.solver.Preflop.push_fold(games.holdem(), [50] * 3)
    return pe.solver.solve(game, iterations=0, seed=1)


def hand_in_mid_draw():
    state = play(games.five_card_draw().deal([100, 50, 80], 7, ["As Ks", None, None]), "30 c c")
    state.apply(games.draw("As Ks"))
    return state


def table_in_mid_hand():
    table = games.Table(games.holdem(), [100, 0, 80, 70], 7, [(5, 10), (10, 20)], hands_per_level=1)
    play(table.deal(), "30")
    return table


def finished_table():
    table = games.Table(games.holdem(), [10, 20, 10], 7)
    table.play([pe.arena.call_bot] * 3)
    return table


def casino_in_mid_round():
    table = casino.CaribbeanStud(jackpot=casino.Jackpot()).table(2, seed=7)
    for seat in (0, 1, 0):
        if table.done:
            table.deal([10, "2.5"], jackpot=[1])
        table.apply(seat, "play")
    return table


def after_the_round(table):
    table.apply(1, "play")
    return table.totals, table.meter, table.view(0)


def hand_for_a_record():
    return check_down(games.omaha().deal([100, 50], 7))


def hand_from_a_site():
    return record_of(sites.read_hand(site_text(7), "a.txt, hand 7", 1))


def hand_from_a_dealer():
    line = "STATE:4:r9c/cr30f:7c2d|AsKs/Kd8h3c:-9|9:Ann|Bob"
    return record_of(logged_hand.read_hand(NO_LIMIT + line, "a.log, hand 4"))


def rest_of(deck):
    return deck.deal(len(deck))


# How to make each value, and what to compare.
VALUES = {
    "card": (lambda: pe.Card(53), repr),
    "category": (lambda: pe.Category.FLUSH, repr),
    "ranking": (lambda: pe.Ranking("high", 2, "2 Js", True, 3, "second"), repr),
    "best hand": (lambda: pe.best_hand("Kc Kd 4h 4s Jk 9c", "joker"), repr),
    "showdown": (lambda: pe.showdown(["AhKh", "QsQd"], "2h7h9cJh3s"), repr),
    "showdown by seat": (
        lambda: pe.showdown(["3cKd", "9sAh"], game="stud", ranking=[pe.Ranking(wild="3"), "high"]),
        repr,
    ),
    "range": (lambda: pe.Range("QQ+, AhKh:0.1"), repr),
    "omaha range": (lambda: pe.OmahaRange("AA$ds, 5%", hi_lo=True), lambda r: (repr(r), len(r))),
    "listed omaha range": (
        lambda: pe.OmahaRange.from_hands(["AsAhKsKh2c", "9c8c7d6d5h"], [1, 0.25]),
        lambda r: [(hand, r.weight(hand)) for hand in r],
    ),
    "equity": (lambda: pe.equity(["AsAh", "KK"], "2c7d9h"), lambda e: (e, e.by_combo(0)[-1])),
    "hand class": (lambda: pe.classify("9h 8h", "7h 6h 9c"), repr),
    "hand classes": (
        lambda: pe.classify_many(["9h 8h", "7c 7d"], "7h 6h 9c"),
        lambda found: repr(vars(found)),
    ),
    "no low": (lambda: pe.best_hand("As Ks", "eight-or-better"), repr),
    "record": (
        lambda: history.record(hand_for_a_record()),
        lambda r: (r.fields, r.replay().stacks),
    ),
    "site record": (hand_from_a_site, lambda r: (r.source, r.players, r.replay().net)),
    "acpc record": (hand_from_a_dealer, lambda r: (r.source, r.rules, r.actions, r.replay().net)),
    "replay": (lambda: history.record(hand_for_a_record()).replay(), lambda r: r.state.log),
    "step": (lambda: next(history.record(hand_for_a_record()).steps()), repr),
    "stats": (
        lambda: history.stats(history.record(hand_for_a_record())),
        # The stored one has no games, and none of the later rates.
        lambda stats: [
            (repr(stats), repr(each), each.bb_per_100, repr(each.vpip), list(each.by_position))
            for each in stats.values()
        ],
    ),
    "rate": (lambda: history.Rate(1, 3), repr),
    "solver showdown": (lambda: pe.solver.Showdown("2c 7d 9h 3s Jk", "joker"), repr),
    "sampled icm": (
        lambda: pe.solver.sample_icm([5, 3, 2], [70, 30], 100, seed=1),
        lambda found: found,
    ),
    "push or fold": (lambda: pe.solver.PushFold(9, 0, pe.Range("22+"), pe.Range("AA"), 1, 2), vars),
    "finished table": (finished_table, lambda table: (table.finishing_order, table.places)),
    "spot": (lambda: small_solution().spot, lambda spot: spot),
    "solution": (small_solution, lambda solution: (solution.spot, repr(solution.node("bet")))),
    "node": (lambda: small_solution().node("bet"), lambda node: (repr(node), node.grid())),
    "interrupted": (lambda: pe.solver.Interrupted(small_solution()), str),
    "equities": (lambda: pe.equity_many(["AhKh"], "2c 7d 9h"), repr),
    "potentials": (lambda: pe.potential_many(["AhKh"], "2c 7d 9h"), repr),
    "indexer": (lambda: pe.solver.Indexer([2, 3]), repr),
    "match": (
        lambda: pe.arena.match(
            games.holdem(), [pe.arena.call_bot] * 2, 4, seed=1, duplicate=True, adjust=False
        ),
        vars,
    ),
    "adjusted": (lambda: pe.arena.Adjusted((1.5, -1.5), (2.0, 2.0), (True, False)), vars),
    "exploit result": (
        lambda: pe.arena.ExploitResult(
            pe.arena.MatchResult(("a", "b"), 2, 1, (5, -5), (25.0, -25.0), (1.0, 1.0), ())
        ),
        repr,
    ),
    "solver bot": (lambda: pe.arena.SolverBot(unsolved_blueprint(), solves=False), repr),
    "program": (lambda: pe.arena.Program("./bot -x", name="X", timeout=2, repair=True), repr),
    "acpc result": (lambda: pe.arena.AcpcResult(3, 1, Fraction(5, 2), 8.5, 2.0), vars),
    "bot error": (lambda: pe.arena.BotError("it fell over", 1, 2, 3), lambda e: (str(e), vars(e))),
    "deck": (part_dealt_deck, rest_of),
    "rules": (lambda: games.seven_card_stud(bring_in=2, open_pair=True, ranking="joker"), repr),
    "follow the queen": (games.follow_the_queen, repr),
    "low hole wild": (games.low_hole_wild, repr),
    "pineapple": (
        lambda: play(games.pineapple().deal([99, 50], 7), "c c c"),
        lambda s: check_down(s).log,
    ),
    "action": (lambda: games.draw("2c 3d"), repr),
    "legal": (lambda: hand_in_mid_draw().legal, repr),
    "pot": (lambda: hand_in_mid_draw().pots[0], repr),
    "event": (lambda: hand_in_mid_draw().history[-1], repr),
    "state": (hand_in_mid_draw, lambda state: check_down(state).log),
    "view": (lambda: hand_in_mid_draw().view(0), lambda view: (view.log, view.rng.random())),
    "caribbean stud": (lambda: casino.CaribbeanStud(1, jackpot=casino.Jackpot(500)), repr),
    "let it ride": (lambda: casino.LetItRide(min_pair="9"), repr),
    "pai gow": (lambda: casino.PaiGow("second", "4%"), repr),
    "video poker": (lambda: casino.VideoPoker("joker-poker"), repr),
    "video poker advice": (
        lambda: casino.VideoPoker().advise("As Ks Qs Js 9s"),
        lambda advice: (list(advice.items()), advice["Ks As"]),
    ),
    "setting": (lambda: casino.Setting("Jk Kd", "9c 9d 5h 4s 2c"), repr),
    "advice": (lambda: casino.LetItRide().advise("As Ks Qs"), lambda advice: list(advice.items())),
    "analysis": (lambda: casino.Analysis((casino.Outcome("Win", 1, 5),), True), repr),
    "casino view": (lambda: casino_in_mid_round().view(1), repr),
    "casino table": (casino_in_mid_round, after_the_round),
    "table": (table_in_mid_hand, lambda table: (check_down(table.hand).log, table.deal().log)),
}


@pytest.mark.parametrize("name", VALUES)
def test_copies_and_stored_pickles_agree(name):
    make, facts = VALUES[name]
    stored = pickle.loads(base64.b64decode(STORED[name]))
    for twin in (
        stored,
        pickle.loads(pickle.dumps(make())),
        copy.copy(make()),
        copy.deepcopy(make()),
    ):
        assert type(twin) is type(make())
        assert facts(twin) == facts(make())


def test_a_newer_format_is_refused():
    with pytest.raises(pe.PokerError, match="newer pokereval"):
        restore("Card", 99, {"card": 0})
