"""Plays a batch at random, and the same hands through the one-hand engine."""

import numpy as np

import pokereval as pe
from pokereval import games


def random_actions(batch, generator, folds=0.15, raises=0.35):
    _, _, least, most = batch.legal
    roll, size = generator.random(len(batch)), generator.integers(4, size=len(batch))
    amounts = np.choose(size, [least, least, most, generator.integers(least, most + 1)])
    return np.where(roll < folds, -1, np.where(roll > 1 - raises, amounts, 0))


def uneven_stacks(rules, tables, seats, generator):
    """From less than a blind at some tables to a few dozen at others."""
    depths = generator.choice([1, 3, 8, 40], size=(tables, 1)) * rules.big_blind
    return generator.integers(1, depths + 3, size=(tables, seats))


def as_action(number):
    return games.FOLD if number < 0 else games.raise_to(number) if number else games.CALL


def facts_by_table(batch):
    columns = [batch.actor, *batch.legal, batch.pot_raise(0.5), batch.done, batch.street, batch.pot]
    columns += [batch.rake, batch.stacks, batch.bets, batch.payoffs, ~batch.folded]
    columns += [(batch.boards != pe.NO_CARD).sum(axis=1), (batch.hands != pe.NO_CARD).sum(axis=2)]
    return np.column_stack(columns)


def facts_of_state(state):
    legal, live, done = state.legal, state.live, state.done
    return [
        -1 if done else state.actor,
        *(legal.can_fold, legal.call, legal.min_to or 0, legal.max_to or 0),
        0 if done else state.pot_raise(0.5),
        *(done, state.street, state.pot, state.rake, *state.stacks, *state.bets, *state.payoffs),
        *[seat in live for seat in range(len(state.stacks))],
        len(state.board),
        *map(len, state.hands),
    ]


def dealt(cards):
    return [card for card in cards if card != pe.NO_CARD]


def compare_engines(batch, generator, **policy):
    """Play every hand out, and compare all that can be read before and after each decision."""
    facts, actions = [facts_by_table(batch)], []
    while not batch.done.all():
        actions.append(random_actions(batch, generator, **policy))
        batch.apply(actions[-1])
        facts.append(facts_by_table(batch))

    for table in range(len(batch)):
        stacks, hands = batch.starting_stacks[table].tolist(), batch.hands[table].tolist()
        board = dealt(batch.boards[table].tolist())
        state, turn = batch.rules.deal(stacks, 0, map(dealt, hands), board), 0
        while not state.done:
            assert facts[turn][table].tolist() == facts_of_state(state), state.log
            state.apply(as_action(int(actions[turn][table])))
            turn += 1
        assert facts[turn][table].tolist() == facts_of_state(state), state.log
        assert facts[-1][table].tolist() == facts[turn][table].tolist()

        paid = list(state.payoffs)
        for pot in state.pots:
            for seat, chips in pot.won:
                paid[seat] -= chips
        assert (-batch.paid[table]).tolist() == paid, state.log
