"""Short ways to write hands in tests."""

from pokereval import games


def play(state, moves):
    """Moves such as "c 35 f": c checks, calls or stands pat, f folds, and a number raises to it."""
    for move in moves.split():
        if move == "c":
            first_cards = state.hands[state.actor][: state.legal.discard]
            state.apply(games.draw(first_cards) if state.legal.draw else games.CALL)
        else:
            state.apply(games.FOLD if move == "f" else games.raise_to(int(move)))
    return state


def check_down(state):
    while not state.done:
        play(state, "c")
    return state


def random_action(position, generator, folds=0.15, raises=0.35):
    legal, roll = position.legal, generator.random()
    if legal.draw:
        hand = position.hands[position.actor]
        if legal.discard:
            return games.draw(generator.sample(hand, legal.discard))
        return games.draw(generator.sample(hand, generator.choice([len(hand), *range(len(hand))])))
    if roll < folds and legal.can_fold:
        return games.FOLD
    if roll > 1 - raises and legal.raises:
        least, most = legal.min_to, legal.max_to
        return games.raise_to(
            generator.choice([least, least, most, generator.choice(legal.raises)])
        )
    return games.CALL


def facts(position):
    names = "actor legal done street stacks bets payoffs live pot pots board hands history log"
    return {name: getattr(position, name) for name in (*names.split(), "boards", "rake")}
