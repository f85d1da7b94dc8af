"""Strengths, indices and the cards that a seed deals. Add to these cases, and change none."""

from functools import partial

import numpy as np

import pokereval as pe
from pokereval import arena, casino, games, solver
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


@cases(play.GAMES | play.LATER_GAMES)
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


@cases({name: play.GAMES[name] for name in ("holdem", "joker-holdem", "omaha6")})
def batch(rules):
    tables = rules.deal_many(np.full((50, 3), 200), seed=7)
    seen = []
    for _ in range(30):
        tables.apply(np.zeros(50, int))
        seen.append(plain(tables))
        tables.deal_again(tables.done, 200)
    return digest(seen)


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


@cases({str(rounds): rounds for rounds in ([2], [2, 3], [2, 3, 1, 1], [2, 5], [4, 3], [3, 1, 1])})
def indices(rounds):
    indexer, found = solver.Indexer(rounds), []
    for round in range(len(rounds)):
        numbers = indexer.index(pe.random_hands(2000, sum(rounds[: round + 1]), seed=round))
        found.append((indexer.size(round), numbers, indexer.unindex(round, numbers)))
    return found
