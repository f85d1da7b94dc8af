"""A value of every public kind, and how to use it once it is opened. Add, and change none."""

import inspect
import tempfile
from contextlib import chdir, suppress
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np

import pokereval as pe
from pokereval import arena, casino, games, history, solver
from tests.history.samples import site_text
from tests.release import files, play
from tests.release.facts import digest, plain

PACKAGES = ["pokereval"] + [
    f"pokereval.{name}" for name in ("arena", "casino", "cli", "games", "history", "solver")
]


def with_combos(result):
    combos = {}
    for player in range(len(result.equity)):
        with suppress(pe.PokerError):
            combos[player] = result.by_combo(player)
    return result, combos


def part_played(game, decisions=5):
    return play.played(play.deal(play.GAMES[game], 2), 1, decisions)


def part_dealt_deck():
    deck = pe.Deck("joker", seed=7, without="As")
    deck.deal(3)
    return deck


def table_after(hands, decisions):
    table = games.Table(
        games.holdem(), [900, 0, 800, 700], 7, [(5, 10), (10, 20)], hands_per_level=2
    )
    for _ in range(hands):
        play.played(table.deal(), 0, decisions)
    return table


def play_table_on(table):
    if table.hand:
        play.play(table.hand)
    return table.play([play.scripted_bot] * 4, hands=5), table


def casino_table(game, **options):
    table = game.table(2, seed=7)
    table.deal(10, **options)
    play.finish_round(table)
    table.deal([10, "2.5"], **options)
    table.apply(table.actor, table.view(table.actor).options[0])
    return table


def play_casino_on(table):
    views = play.finish_round(table)
    table.deal(5)
    return digest([views, play.finish_round(table)]), table


def environment(game, steps):
    env = arena.env(play.GAMES[game], players=3, stack=200, bet_sizes=(0.75,), render_mode="ansi")
    env.reset(seed=5)
    if steps:
        play.play_episode(env, 0, steps)
    return env


def play_environment_on(env):
    rest = digest([play.play_episode(env), env.render()])
    env.reset()
    fits = env.observation_space("player_0").contains(env.observe("player_0"))
    return rest, fits, env.action_space("player_1").n, digest(play.play_episode(env)), env.render()


def error_from(call):
    try:
        call()
    except Exception as error:
        return error
    raise AssertionError("the call was not refused")


def record():
    return history.record(part_played("omaha", 1000), players=["Ann", "Bob", "Cy", "Di"], _n=[1])


def as_it_is(value):
    return value


def site_records(*texts):
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("a.txt").write_text("".join(texts), "utf-8")
        return list(history.read("a.txt", on_error=str))


def use_site_record(record):
    replay = record.replay()
    return record, record.site, record.hand_id, record.unit, record.hero, replay.net, replay.rake


def solved(*spot, **options):
    return solver.solve(solver.Spot(*spot, **options), iterations=20)


def use_spot(spot):
    return spot, solver.solve(spot, iterations=1).node().actions


def batch_in_play():
    batch = games.holdem().deal_many([[300, 200, 100]] * 4, seed=7)
    batch.apply([0, -1, 30, 100])
    return batch


def play_batch_on(batch):
    before = plain(batch)
    while not batch.done.all():
        batch.apply(np.zeros(len(batch), int))
    return before, batch


def use_encoder(encoder):
    view = games.holdem().deal([1000] * 2, 7).view(1)
    return encoder.observe(view), encoder.mask(view)


def use_state(state):
    return digest(state), play.played(state).log


def use_view(view):
    return digest(view), view.rng.random(), play.played(view.sample(1)).log


JACKPOT = casino.Jackpot(500, 400, "50%")
OMAHA_TEXTS_IN_DOUBT = [
    *("AAxx", "AAds", "AAss", "AAr", "AKo", "AA KK", "AA:50%", "AT+", "[A-5]", "$FI25"),
    "(KK xx, QQ:5%-15%)!JJr, AKs",
]

# How to make each value, and how to use it.
VALUES = {
    "card": (lambda: pe.Card("Td"), lambda card: (card, int(card), card.rank, card.suit)),
    "category": (lambda: pe.Category.FLUSH, as_it_is),
    "census": (lambda: pe.census(3), as_it_is),
    "ranking": (lambda: pe.Ranking("high", 2, "2 Js", True, 3, "second"), as_it_is),
    "best hand": (lambda: pe.best_hand("Kc Kd 4h 4s Jk 9c", "joker"), as_it_is),
    "showdown": (
        lambda: pe.showdown(["Ah2h3c4c", "QsQd5c6c"], "7h8h9cJh3s", "omaha-hi-lo"),
        as_it_is,
    ),
    "deck": (part_dealt_deck, lambda deck: pe.format_cards(deck.deal(len(deck)))),
    "range": (lambda: pe.Range("QQ+, AhKh:0.1, 5%"), as_it_is),
    "exact equity": (lambda: pe.equity(["AsAh", "KsKh"], "2c7d9h"), with_combos),
    "sampled equity": (
        lambda: pe.equity(["AsAh", "KK"], method="sample", samples=500, seed=1),
        with_combos,
    ),
    "error": (lambda: error_from(lambda: pe.Card("Zz")), as_it_is),
    "bot error": (
        lambda: error_from(lambda: arena.match(games.holdem(), [lambda view: 1 / 0] * 2, seed=1)),
        as_it_is,
    ),
    "street": (lambda: play.GAMES["open-pair"].streets[1], as_it_is),
    "action": (lambda: [games.FOLD, games.CALL, games.raise_to(9), games.draw("2c 3d")], as_it_is),
    "legal": (lambda: part_played("holdem").legal, lambda legal: (legal, legal.raises)),
    "pots": (lambda: part_played("omaha6", 1000).pots, as_it_is),
    "events": (lambda: part_played("badugi", 1000).history, digest),
    "finished state": (lambda: part_played("stud-hi-lo", 1000), use_state),
    "sampled state": (lambda: part_played("triple-draw", 12).view(1).sample(3), use_state),
    "fixed cards": (lambda: games.holdem().deal([90] * 2, 7, ["As", None], "2c 3c"), use_state),
    "new table": (partial(table_after, 0, 0), play_table_on),
    "table in a hand": (partial(table_after, 1, 2), play_table_on),
    "table between hands": (partial(table_after, 3, 1000), play_table_on),
    "record": (record, lambda record: (record, record.fields, digest(record.replay()))),
    "fields": (lambda: dict(record().fields), as_it_is),
    "replay": (lambda: record().replay(), digest),
    "step": (lambda: list(record().steps())[3], lambda step: digest([step, step.view()])),
    "replayed view": (lambda: list(record().steps())[3].view(), use_view),
    "solver showdown": (
        lambda: solver.Showdown("2c 7d 9h 3s Jk", "joker"),
        lambda showdown: showdown.values(pe.Range("22+").weights),
    ),
    "indexer": (lambda: solver.Indexer([2, 3]), lambda indexer: indexer.index("As Kd 2c 7d 9h")),
    "match": (lambda: arena.match(games.holdem(), [arena.random_bot] * 2, 8, seed=1), as_it_is),
    "fresh environment": (partial(environment, "holdem", 0), play_environment_on),
    "environment in a hand": (partial(environment, "holdem", 3), play_environment_on),
    "environment in a draw": (partial(environment, "badugi", 5), play_environment_on),
    "environment after a hand": (partial(environment, "razz", 1000), play_environment_on),
    "caribbean stud": (lambda: casino.CaribbeanStud(1, jackpot=JACKPOT), as_it_is),
    "jackpot": (lambda: JACKPOT, as_it_is),
    "paytable": (lambda: casino.LetItRide().paytable, as_it_is),
    "let it ride": (lambda: casino.LetItRide(min_pair="9"), as_it_is),
    "pai gow": (lambda: casino.PaiGow("second", "4%"), as_it_is),
    "setting": (lambda: casino.Setting("Jk Kd", "9c 9d 5h 4s 2c"), as_it_is),
    "advice": (lambda: casino.LetItRide().advise("As Ks Qs"), lambda advice: (advice, advice.best)),
    "analysis": (lambda: casino.PaiGow().analyze(samples=500, seed=1), as_it_is),
    "outcome": (lambda: casino.Outcome("Win", 1, 5), as_it_is),
    "casino view": (lambda: casino_table(casino.LetItRide()).view(1), as_it_is),
    "caribbean stud table": (
        lambda: casino_table(casino.CaribbeanStud(jackpot=JACKPOT), jackpot=[1]),
        play_casino_on,
    ),
    "let it ride table": (lambda: casino_table(casino.LetItRide()), play_casino_on),
    "pai gow table": (lambda: casino_table(casino.PaiGow(), banker=1), play_casino_on),
    "bound method": (lambda: games.razz().deal, lambda deal: deal([50, 60], 1).log),
    "bound strategy": (lambda: casino.PaiGow().house_way, lambda way: way("AsKsKdQcJhTd3c")),
    "bound class method": (lambda: pe.Range.top, lambda top: top(0.1)),
    "partial": (lambda: partial(pe.evaluate_many, ranking="joker"), lambda rank: rank(["As Jk"])),
    "omaha range": (lambda: pe.OmahaRange("AA$ds, 5%", hi_lo=True), as_it_is),
    "listed omaha range": (
        lambda: pe.OmahaRange.from_hands(["AsAhKsKh2c", "9c8c7d6d5h"], [1, 0.25]),
        lambda hands: [(hand, hands.weight(hand)) for hand in hands],
    ),
    "hand class": (lambda: pe.classify("9h 8h", "7h 6h 9c"), as_it_is),
    "hand classes": (lambda: pe.classify_many(["9h 8h", "7c 7d"], "7h 6h 9c"), as_it_is),
    "equities": (lambda: pe.equity_many(["AhKh"], "2c 7d 9h"), as_it_is),
    "potentials": (lambda: pe.potential_many(["AhKh"], "2c 7d 9h"), as_it_is),
    "batch": (batch_in_play, play_batch_on),
    "batch legal": (lambda: batch_in_play().legal, as_it_is),
    "encoder": (lambda: arena.Encoder(games.holdem(), 2, 1000), use_encoder),
    "vector step": (lambda: arena.vector_env(games.holdem(), 3, seed=1).reset(), as_it_is),
    "site record": (lambda: site_records(site_text(7))[0], use_site_record),
    "stats": (lambda: history.stats(site_records(site_text(7), site_text(8))), as_it_is),
    "rate": (lambda: history.Rate(1, 3), lambda rate: (rate, rate.count, rate.chances)),
    "spot": (lambda: solver.Spot(*files.TURN, "50%, all-in", "2.5x", "5%", 9), use_spot),
    "solution": (partial(solved, *files.RIVER), files.use_solution),
    "node": (lambda: solved(*files.RIVER).node("check"), lambda node: (node, node.strategy)),
    "interrupted": (
        lambda: solver.Interrupted(solved(*files.RIVER)),
        lambda stop: files.use_solution(stop.solution),
    ),
    "sampled icm": (lambda: solver.sample_icm([5, 3, 2], [70, 30], 100, seed=1), as_it_is),
    "push or fold": (lambda: solver.push_fold(10), as_it_is),
    "video poker": (lambda: casino.VideoPoker("joker-poker"), as_it_is),
    "video poker advice": (lambda: casino.VideoPoker().advise("As Ks Qs Js 9s"), as_it_is),
    "video poker table": (lambda: casino.VideoPoker().table(seed=7), play_casino_on),
    # The calls below are refused today. What they made must still open, and mean the same.
    "spot in bare chips": (
        lambda: solver.Spot(*files.RIVER, {"oop": "33, 75", "ip": [120, "50%"]}, "3"),
        use_spot,
    ),
    "spot that is all rake": (lambda: solver.Spot(*files.RIVER, rake=1), use_spot),
    "solution in bare chips": (partial(solved, *files.RIVER, bets="33, 75"), files.use_solution),
    "node in bare chips": (lambda: solved(*files.RIVER, bets="33, 75").node("check"), as_it_is),
    "ranges in doubt": (lambda: [pe.Range("AKs 50%"), pe.Range("AA@0.5,KK")], as_it_is),
    "omaha ranges in doubt": (
        lambda: [pe.OmahaRange(text) for text in OMAHA_TEXTS_IN_DOUBT],
        lambda ranges: [(hands, hands | pe.OmahaRange("2222")) for hands in ranges],
    ),
    "five-coin paytable": (
        lambda: casino.VideoPoker(
            paytable={line: 5 * odds for line, odds in casino.VideoPoker().paytable.items()}
        ),
        lambda game: (game, game.settle("Ah 9h 5h 4h 2h")),
    ),
    "record of another site": (
        lambda: site_records(site_text(7).replace("PokerStars", "CoinPoker"))[0],
        lambda record: (record, record.replay().net),
    ),
    "showdown of five-card": (lambda: pe.showdown(["AhKh", "QsQd"], game="five-card"), as_it_is),
}
for game, rules in (play.GAMES | play.LATER_GAMES).items():
    VALUES[f"rules of {game}"] = (partial(as_it_is, rules), digest)
for game in ("holdem", "two-decks", "omaha-hi-lo", "stud", "triple-draw", "own-variant"):
    VALUES[f"state of {game}"] = (partial(part_played, game, 9), use_state)
    VALUES[f"view of {game}"] = (lambda game=game: part_played(game, 9).view(1), use_view)
for game, rules in play.LATER_GAMES.items():
    VALUES[f"state of {game}"] = (
        lambda rules=rules: play.played(play.deal(rules, 2), 1, 2),
        use_state,
    )


def behaviour(name, value):
    return plain(VALUES[name][1](value))


def public_paths():
    for package in PACKAGES:
        yield from (f"{package}.{name}" for name in import_module(package).__all__)
    yield "pokereval.capi.ranking_handle"


def look_up(path):
    module, _, name = path.rpartition(".")
    return getattr(import_module(module), name)


def callables(path):
    """A public function or class, and the plain functions that such a class holds."""
    value = look_up(path)
    members = inspect.getmembers(value, inspect.isfunction) if inspect.isclass(value) else ()
    return {"": value} | {
        name: each
        for name, each in members
        if not name.startswith("_") and each.__module__.startswith("pokereval")
    }
