"""Every table game, and a player who follows a script."""

import random

import pokereval as pe
from pokereval import games

# The games that PHH can write.
WRITTEN = {
    "holdem": games.holdem(),
    "fixed-limit-holdem": games.holdem(limit="fixed"),
    "antes-and-straddle": games.holdem(ante=2, straddles=(20,)),
    "big-blind-ante": games.holdem(ante=10, ante_from="big-blind"),
    "short-deck": games.short_deck(),
    "omaha": games.omaha(),
    "omaha-hi-lo": games.omaha(limit="fixed", hi_lo=True),
    "stud": games.seven_card_stud(bring_in=2),
    "stud-hi-lo": games.seven_card_stud(bring_in=2, hi_lo=True),
    "razz": games.razz(),
    "single-draw": games.deuce_to_seven(),
    "triple-draw": games.deuce_to_seven(draws=3),
    "badugi": games.badugi(),
}
GAMES = WRITTEN | {
    "joker-holdem": games.holdem(ranking="joker", min_bet=20, cap=3),
    "two-decks": games.holdem(ranking=pe.Ranking(decks=2, wild="2"), ante=5, ante_from="button"),
    "omaha6": games.omaha(cards=6, hi_lo=True),
    "draw": games.five_card_draw(),
    "draw-with-antes": games.five_card_draw(ante=2, ranking="pai-gow"),
    "five-card-stud": games.five_card_stud(),
    "open-pair": games.seven_card_stud(bets=(4, 8), open_pair=True),
    "own-variant": games.Rules(
        "lucky sevens",
        [
            games.Street("deal", bet=2, down=2, up=1),
            games.Street("shared card", bet=4, board=1),
            games.Street("last card", bet=4, down=1),
        ],
        limit="fixed",
        cap=4,
        ante=1,
        ranking=pe.Ranking(wild="7"),
    ),
}
LATER_GAMES = {
    "kuhn": games.kuhn(),
    "leduc": games.leduc(),
    "pineapple": games.pineapple(crazy=True),
    "follow-the-queen": games.follow_the_queen(),
    "low-hole-wild": games.low_hole_wild(),
    "raked-and-run-twice": games.holdem(rake="5%", rake_cap=9, runs=2, dead_money=3),
}


def choose(view, rng):
    """Uses only `random()`, whose stream is the same in every Python."""
    legal, luck = view.legal, rng.random()
    if legal.discard:
        return games.draw(view.cards[: legal.discard])
    if legal.draw:
        return games.draw([card for card in view.cards if rng.random() < 0.6])
    if legal.raises and luck < 0.22:
        return games.raise_to(legal.max_to if luck < 0.03 else legal.min_to)
    return games.FOLD if legal.can_fold and legal.call and luck > 0.88 else games.CALL


def scripted_bot(view):
    return choose(view, view.rng)


def deal(rules, seed):
    """Two seats, a few, or as many as the game takes. Every stack covers its forced bets."""
    seats = min((2 + bool(rules.straddles), 3, 4, 9)[seed % 4], rules.max_players)
    return rules.deal([(300, 45, 1000, 131)[(seed + seat) % 4] for seat in range(seats)], seed)


def play(state, seed=0, decisions=1000):
    """Plays the state on, and returns the view from which each decision was made."""
    rng, views = random.Random(seed), []
    while not state.done and len(views) < decisions:
        views.append(state.view(state.actor))
        state.apply(choose(views[-1], rng))
    return views


def played(state, seed=0, decisions=1000):
    play(state, seed, decisions)
    return state


def play_episode(env, seed=0, steps=1000):
    """All that the agents are told."""
    rng, told = random.Random(seed), []
    for agent in env.agent_iter(steps):
        seen, *outcome, _ = env.last()
        parts = ("hole", "board", "up_cards", "seats", "betting")
        told.append([agent, [seen["observation"][part] for part in parts], seen["action_mask"]])
        told.append(outcome)
        allowed = seen["action_mask"].nonzero()[0].tolist()
        allowed += [1] * 6 * (1 in allowed)  # mostly call, to reach the later streets
        env.step(None if outcome[1] else allowed[int(rng.random() * len(allowed))])
    return told


def finish_round(table, seed=0):
    """Plays out a round at a casino table, and returns the views."""
    rng, views = random.Random(seed), []
    while not table.done:
        views.append(view := table.view(table.actor))
        table.apply(view.seat, view.options[int(rng.random() * len(view.options))])
    return views
