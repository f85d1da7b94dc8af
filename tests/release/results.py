"""Results that users may have stored. Records name these cases: add to them, and change none."""

import tempfile
import tomllib
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

import pokereval as pe
from pokereval import arena, capi, casino, games, history, solver
from tests.release import play
from tests.release.facts import digest, plain

CASES = {}


def cases(inputs):
    """Makes a case of the function for each of its named inputs."""

    def add(function):
        title = function.__name__.replace("_", " ")
        CASES.update({f"{title}: {name}": partial(function, each) for name, each in inputs.items()})
        return function

    return add


def case(function):
    CASES[function.__name__.replace("_", " ")] = function
    return function


SEEDS = (0, 7, 2**64 - 1)
RANKINGS = {
    name: pe.Ranking(name)
    for name in ("high", "short-deck", "ace-to-five", "eight-or-better", "deuce-to-seven", "badugi")
} | {
    "joker": "joker",
    "deuces-wild": "deuces-wild",
    "pai-gow": "pai-gow",
    "second wheel": pe.Ranking(wheel="second"),
    "three decks": pe.Ranking(jokers=2, wild="Js Jh", decks=3),
    "wild low": pe.Ranking("deuce-to-seven", jokers=2),
}


@cases(RANKINGS)
def deals(ranking):
    return {
        "rows": [pe.random_hands(5000, 7, ranking, seed) for seed in SEEDS],
        "decks": [pe.format_cards(pe.Deck(ranking, seed).deal(30)) for seed in SEEDS],
        "without": pe.format_cards(pe.Deck(ranking, 1, without="As Kd").deal(30)),
    }


@cases(RANKINGS)
def strengths(ranking):
    hands = [pe.random_hands(4000, size, ranking, seed=size) for size in range(1, 8)]
    best = [pe.best_hand(row, ranking) for rows in hands for row in rows[:15].tolist()]
    return {
        "by size": [pe.evaluate_many(rows, ranking) for rows in hands],
        "one at a time": digest([pe.evaluate(row, ranking) for row in hands[6][:300].tolist()]),
        "best hands": digest([(hand, str(hand)) for hand in best]),
        "census": pe.census(4, ranking),
    }


@case
def numbering():
    rows = pe.random_hands(3000, 7, seed=1)
    found = pe.evaluate_many(rows)
    omaha = [pe.evaluate(row[:4], board=row[4:], use=2) for row in rows[:300].tolist()]
    return (
        pe.category(found),
        pe.classic_rank(found),
        digest(omaha),
        pe.random_hands(200_000, 2, seed=2),
    )


@case
def native_functions():
    """Cython refuses to import a function whose signature has changed."""
    return {name: repr(each).split('"')[1] for name, each in capi.__pyx_capi__.items()}


@case
def ranges():
    texts = [
        "22+, A5s-A2s, AQo:50%",
        "KTo+,Axs,T9s-65s",
        "15%",
        "5%, TT-22, AKo",
        "AhKh:0.1,random",
    ]
    texts += ["[50]AA,KK[/50]", "0.5(AA,KK)", "AA@50", "88-55 AK"]
    return {text: (pe.Range(text), str(pe.Range(text))) for text in texts}


def spot(*players, **options):
    return {"players": players, **options}


SPOTS = {
    "two hands": spot("AhKh", "QsQd"),
    "hand and random": spot("AhKh", "random", "Qs", board="2c 7d 9h", dead="As"),
    "two ranges": spot("QQ+,AKs", "22+,AQo:0.5"),
    "three ranges": spot("QQ+,AKs", "15%", "88+", board="2c 7d 9h 3s"),
    "ten players": spot("AsAd", *["random"] * 9),
    "joker": spot("As joker", "TT+", "random", ranking="joker"),
    "deuces wild": spot("AhKh", "22+", ranking="deuces-wild"),
    "short deck": spot("QsQh", "AK,JJ+", "random", game="short-deck"),
    "omaha": spot("Ah Kh Qd Jd", "9s 9c", "random", game="omaha"),
    "omaha5": spot("Ah Kh Qd Jd 2c", "random", game="omaha5", board="2h 7h 9c"),
    "omaha6": spot("Ah Kh Qd Jd", "random", game="omaha6"),
    "omaha hi-lo": spot("Ah 2h 3d Kd", "9s 9c", game="omaha-hi-lo"),
    "stud": spot("As Ks Qs", "9c 9d 2h", "random", game="stud", dead="3s"),
    "stud hi-lo": spot("As 2s 3s", "9c 9d 2h", game="stud-hi-lo"),
    "razz": spot("As 2d 3c", "4h 5h", game="razz"),
    "five-card": spot("As Ad", "random", game="five-card"),
    "five-card low": spot("7s 5d 2c", "8h 4d", game="five-card", ranking="deuce-to-seven"),
    # Crowded ranges. Those that were once dealt in turn have been corrected, and are not here.
    "crowded, redrawn": spot(*["TT+,AK"] * 4),
    "crowded, counted": spot(*["TT+"] * 7),
    "crowded, counted with weights": spot(*["AA,KK:0.1,QQ:0.5,AKs"] * 5, "random"),
    "crowded, counted on a flop": spot(*["JJ+,AK"] * 6, board="Ah 7d 2c"),
    "crowded, too many to count": spot(*["22+,Ax,Kx,QJs:0.1"] * 9),
}
# The default takes about half a second a spot, so these stand for the rest.
DEFAULT_SAMPLES = [
    *("two hands", "three ranges", "ten players", "joker", "omaha", "omaha hi-lo", "razz"),
    *("crowded, redrawn", "crowded, counted", "crowded, too many to count"),
]


def with_combos(result):
    combos = {}
    for player in range(len(result.equity)):
        with suppress(pe.PokerError):
            combos[player] = result.by_combo(player)
    return result, combos


@cases(SPOTS)
def sampled_equity(question):
    sample = partial(pe.equity, **question, method="sample")
    return {
        "few": sample(samples=100, seed=0),
        "many": with_combos(sample(samples=40_001, seed=7)),
        "to an error": sample(stderr=0.004, seed=2**64 - 1),
        "whichever is first": sample(samples=3000, stderr=0.0001, seed=3, threads=1),
    }


@cases({name: SPOTS[name] for name in DEFAULT_SAMPLES})
def default_samples(question):
    return pe.equity(**question, method="sample", seed=1)


@cases({name: SPOTS[name] for name in ("two hands", "two ranges", "three ranges")})
def exact_equity(question):
    return with_combos(pe.equity(**question, method="exact"))


@cases(play.GAMES)
def hands(rules):
    states = [play.deal(rules, seed) for seed in range(12)]
    views = [play.play(state, seed) for seed, state in enumerate(states)]
    guesses = [view.sample(seed) for seed, each in enumerate(views) for view in each[1::9]]
    return {
        "rules": rules,
        "one log": states[1].log,
        "payoffs": [state.payoffs for state in states],
        "states": digest(states),
        "views": digest([each[::3] for each in views]),
        "last views": digest([state.view(0) for state in states]),
        "luck of views": digest([view.rng.random() for each in views for view in each]),
        "samples": digest(guesses),
        "samples played on": digest([play.played(guess).log for guess in guesses]),
    }


@case
def fixed_cards():
    holdem = games.holdem().deal([100] * 3, 7, hands=[None, "As", "Kd Kc"], board="2c 7d")
    draw = games.five_card_draw().deal([100] * 2, 7, hands=["As Ks Qs Js 2c Ts", None])
    return [play.played(state, 2).log for state in (holdem, draw)]


@cases(
    {
        "holdem": (games.holdem(), [(5, 10), (10, 20), (25, 50, 5)]),
        "stud": (games.razz(), [games.razz(), games.razz(2, 4, (10, 20))]),
        "draw": (games.deuce_to_seven(draws=3), None),
    }
)
def table(stakes):
    rules, levels = stakes
    table = games.Table(rules, [400, 0, 250, 300, 90], 7, levels, hands_per_level=3)
    seen = [plain(table)]
    for number in range(8):
        if number == 2:
            table.join(200)
        if number == 4:
            table.leave(table.seating[0])
        if table.winner is None:
            seen.append(digest([play.played(table.deal(), number), table]))
    table.play([play.scripted_bot] * 5, hands=40)
    return seen, table


@cases({name: play.GAMES[name] for name in ("holdem", "omaha-hi-lo", "stud", "single-draw")})
def match(rules):
    bots = [arena.random_bot, arena.call_bot, play.scripted_bot]
    return [
        arena.match(rules, bots, 60, seed=1),
        arena.match(rules, bots[:2], 301, stack=200, seed=2, duplicate=False),
        arena.match(rules, [arena.equity_bot, arena.random_bot], 8, seed=3),
    ]


@cases({name: play.GAMES[name] for name in ("holdem", "joker-holdem", "omaha", "razz", "badugi")})
def environment(rules):
    env = arena.env(rules, players=3, stack=200, bet_sizes=(0.33, 1, 2), render_mode="ansi")
    episodes = []
    for number, seed in enumerate((5, None, None, 6)):
        env.reset(seed=seed)
        episodes.append(digest([play.play_episode(env, number), env.render()]))
    return env.possible_agents, env.action_space("player_0").n, episodes


@cases(
    {
        "caribbean stud": (casino.CaribbeanStud(jackpot=casino.Jackpot()), {"jackpot": [0, 3]}),
        "let it ride": (casino.LetItRide(), {}),
        "pai gow": (casino.PaiGow(), {}),
        "pai gow with a banker": (casino.PaiGow("second", "4%"), {"banker": 1}),
    }
)
def casino_table(offer):
    game, options = offer
    table, rounds = game.table(4, seed=7), []
    for number in range(25):
        table.deal([10, "2.5", 0, 100], **options)
        rounds.append(plain([play.finish_round(table, number), table.view(0), table]))
    return table, table.view(1), digest(rounds)


@case
def pai_gow_simulations():
    game = casino.PaiGow()
    return [
        game.analyze(samples=50_000, seed=1),
        casino.PaiGow("second").analyze(samples=1001, seed=2),
        game.analyze(game.house_way, samples=300, seed=3),
    ]


@cases({str(rounds): rounds for rounds in ([2], [2, 3], [2, 3, 1, 1], [2, 5], [4, 3], [3, 1, 1])})
def indices(rounds):
    indexer, found = solver.Indexer(rounds), []
    for round in range(len(rounds)):
        numbers = indexer.index(pe.random_hands(2000, sum(rounds[: round + 1]), seed=round))
        found.append((indexer.size(round), numbers, indexer.unindex(round, numbers)))
    return found


@case
def solver_values():
    showdown, reach = solver.Showdown("2c 7c 9c 3s 3d"), np.arange(1326) % 7 / 8
    histograms = solver.equity_histograms("2h 7h Jc Jd", bins=10)
    return showdown.values(reach), showdown.fold_values(reach), histograms


def write_history(rules, path):
    """Whole hands, one as a seat saw it, and one that is unfinished."""
    states = [play.played(play.deal(rules, seed), seed) for seed in range(3)]
    seen = history.record(states[1].view(1), players=["Ann", "Zoë", 'B "3"'], _note="mine")
    history.write(path, [*states, seen, play.played(play.deal(rules, 5), 5, decisions=1)])


def read_history(path):
    return [
        plain(
            {
                "record": digest(record),
                "stacks": record.replay().stacks,
                "replay": digest(record.replay()),
                "steps": digest([(*step, step.view()) for step in record.steps()]),
            }
        )
        for record in history.read(path)
    ]


@cases(play.WRITTEN)
def written(rules):
    with tempfile.TemporaryDirectory() as folder:
        write_history(rules, path := Path(folder, "hands.phhs"))
        hands = tomllib.loads(path.read_text("utf-8"))
    return {name: {key: digest(each) for key, each in hand.items()} for name, hand in hands.items()}
