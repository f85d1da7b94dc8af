"""A value of every public kind, and how to use it once it is opened. Add, and change none."""

import inspect
import io
import pickle
from functools import partial

import pokereval as pe
from pokereval import arena, casino, games, history, solver
from tests.release import names, play
from tests.release.facts import digest, plain
from tests.release.results import with_combos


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


def use_bot(bot):
    return [bot(view) for view in play.play(part_played("holdem", 0))]


def use_state(state):
    return digest(state), play.played(state).log


def use_view(view):
    return digest(view), view.rng.random(), play.played(view.sample(1)).log


JACKPOT = casino.Jackpot(500, 400, "50%")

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
    "call bot": (lambda: arena.call_bot, use_bot),
    "random bot": (lambda: arena.random_bot, use_bot),
    "equity bot": (lambda: arena.equity_bot, use_bot),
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
}
for game, rules in play.GAMES.items():
    VALUES[f"rules of {game}"] = (partial(as_it_is, rules), digest)
for game in ("holdem", "two-decks", "omaha-hi-lo", "stud", "triple-draw", "own-variant"):
    VALUES[f"state of {game}"] = (partial(part_played, game, 9), use_state)
    VALUES[f"view of {game}"] = (lambda game=game: part_played(game, 9).view(1), use_view)


def behaviour(name, value):
    kind = type(value)
    members = dir(value) if kind.__module__.startswith("pokereval") else ()
    own = [each for each in members if each[0] != "_" and not names.is_inherited(kind, each)]
    return {"members": dict.fromkeys(own, True), "use": plain(VALUES[name][1](value))}


def callables(path):
    """A public function or class, and the plain functions that such a class holds."""
    value = names.look_up(path)
    methods = names.members(value) if inspect.isclass(value) else ()
    return {"": value} | {
        name: getattr(value, name)
        for name in methods
        if not name.startswith("_") and inspect.isfunction(getattr(value, name, None))
    }


def names_in(stored):
    """What a pickle needs from the package: each module's attributes, and the recipes' makers."""
    needed = set()

    class Watcher(pickle.Unpickler):
        def find_class(self, module, name):
            found = super().find_class(module, name)
            if module.startswith("pokereval"):
                needed.add((module, name))
            return partial(follow, found) if name == "restore" else found

    def follow(restore, maker, *rest):
        needed.add(("recipes", maker))
        return restore(maker, *rest)

    Watcher(io.BytesIO(stored)).load()
    return needed
