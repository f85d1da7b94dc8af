"""Solves on arrival what a solution lacks, or has hardly trained.

A part is solved for the ranges that come to it. A player who could steer there with other hands
may bring those too, wherever that beats what they get elsewhere. The opponent must then guard
against them, so steering gains nothing (Burch and others, 2014; Brown and Sandholm, 2017).
"""

from math import ceil, inf

import numpy as np

from pokereval import _core
from pokereval._checks.arguments import Progress
from pokereval.solver._solution.iterating import USUAL_TARGET, iterate_until
from pokereval.solver._solution.postflop.places import ByCombo, Place
from pokereval.solver._solution.postflop.strategies import Game, Strategies
from pokereval.solver._spots.heads_up import Arrival, Start, reach_met
from pokereval.solver._spots.spot import game_of
from pokereval.solver._tree.lines import Kind
from pokereval.solver._tree.paths import Route

_TIGHTEST = 5e-4  # a part's target, as a share of its own pot
_RAREST = 1e-5
_ROUGH = 0.025  # a solution this exploitable is untrained everywhere
_LOST = 1e-12  # the stored values say nothing of a smaller share of a range
_LEAST_MISTAKE, _GROSS_MISTAKE = 0.05, 0.2  # of the pot
_MOST_REMEMBERED = 10**9  # bytes

# All the hands that may steer to a part, as a multiple of those that really come. At a rare node
# they must prevail. Where both players come, they only choose among the equilibria.
_PULL_OF_ONE, _PULL_OF_BOTH = 100, 0.02

_Steps = list[tuple[Place, int]]  # earlier decisions in the same strategies, and their actions


def arrive(
    solved: Strategies, route: Route, progress: Progress | None = None
) -> tuple[Place, ByCombo]:
    """The end of a route, and how often each player brings each combo there. Hold the guard."""
    actions, place = dict(route.choices), Place.first(solved.as_shown())
    taken = place.reach.copy()
    steps: _Steps = []
    for position in route.positions:
        place = place.moved_to(position)
        steerers = _steerers(solved, place, steps, position == route.end)
        if steerers is not None:
            part = solved.parts.pop(position, None) or _solve(
                solved, place, steps, steerers, progress
            )
            solved.parts[position] = part
            _forget_oldest(solved)
            place, steps = Place.first(part), []
        if position in actions:
            steps.append((place, actions[position]))
            share = np.nan_to_num(place.strategy()[actions[position]]).astype(float)
            taken[place.actor] *= share
            place = place.narrowed(share)
    return place, taken


def _steerers(solved: Strategies, place: Place, steps: _Steps, is_end: bool) -> list[int] | None:
    """The players to guard against here, or None if there is no need to solve."""
    here = place.strategies
    street = len(here.game.relative(place.position).dealt)
    if street >= here.streets:  # after a sampled flop, whose values for one card mean little
        return []
    shares = place.shares()
    rarity = min(*shares, 30 * shares[0] * shares[1])  # by one player's doing, or by both
    is_rare = rarity <= USUAL_TARGET and rarity <= _rare_in(solved)
    rarer = [shares.index(min(shares))]
    # Missing rivers are solved all at once, since only the sum of their values was kept.
    if place.point.kind is Kind.DEAL and street + 1 == here.streets < here.game.shown_streets:
        return None if is_end else rarer if is_rare else [0, 1]
    if not (is_rare and place.point.turn and steps):
        return None
    if place.position not in solved.untrained:
        allowed = min(max(_LEAST_MISTAKE, 10 * _reached(solved)), _GROSS_MISTAKE)
        if min(shares) > _rare_in(solved):  # the steerer's own new strategy counts for a little too
            allowed = _GROSS_MISTAKE
        is_lost = not here.is_whole and min(shares) < _LOST
        solved.untrained[place.position] = is_lost or _mistake(place) > allowed
    return rarer if solved.untrained[place.position] else None


def _reached(solved: Strategies) -> float:
    """The exploitability, as a share of the part of the pot that is at stake."""
    return solved.exploitability() / game_of(solved.spot).tree.scale.at_stake


def _rare_in(solved: Strategies) -> float:
    """The exploitability says nothing of the play against so small a share of a range."""
    reached = _reached(solved)
    return max(reached, _RAREST) if reached < _ROUGH else _LOST


def _mistake(place: Place) -> float:
    """How far a strategy is from its own values, for one combo or the range, in pots."""
    values = place.action_values()
    losses = np.nan_to_num(values.max(axis=0) - (values * place.strategy()).sum(axis=0))
    losses[place.locked().any(axis=0)] = 0
    weights = place.supposed[place.actor] * place.weights[place.actor]
    mean = (losses * weights).sum() / (weights.sum() or 1)
    return float(max(losses.max(), 5 * mean)) / _pot_at(place)


def _pot_at(place: Place) -> float:
    """In starting pots. With prizes, only a part of that may be at stake."""
    spot = place.strategies.spot
    return place.point.pot / spot.pot * game_of(spot).tree.scale.at_stake


def _solve(
    solved: Strategies, place: Place, steps: _Steps, steerers: list[int], progress: Progress | None
) -> Strategies:
    reached, method = solved.exploitability(), solved.game.method
    if place.position.dealt:
        method = method._replace(sample_rivers=None)
    arrivals = tuple(_arrival(place, steps, player, steerers, reached) for player in (0, 1))
    game = Game(solved.spot, solved.game.locks, method, Start(place.position, arrivals))
    part = Strategies(game, threads=solved.threads)
    target = min(max(_reached(solved), _TIGHTEST), USUAL_TARGET) * _pot_at(place)
    if len(steerers) == 2:  # its error adds to that of the earlier streets
        target /= 8
    expected, most = solved.iterations, solved.most_for_a_part or 2 * solved.iterations + 300

    def measure(pool: _core.Pool) -> float:
        """The worst of its faults, each as a multiple of what is allowed."""
        nonlocal expected
        faults = [part.exploitability(pool) / target]
        if len(steerers) == 1 and place.point.turn:
            faults.append(_mistake(Place.first(part)) / (_LEAST_MISTAKE / 5))
        # Only a whole solution knows what a best response got, so only it has a bound to hold.
        if place.strategies.is_whole:
            faults.append(_gain_by_steering(part, pool) / (max(reached, _RAREST) / 10))
        expected = min(ceil(part.iterations * min(max(faults), 100) ** 0.7), most)
        return max(faults)

    def report() -> None:
        if progress:
            progress(part.iterations, max(expected, part.iterations + 1))

    iterate_until(part, measure, 1, most, check=report)
    return part.as_shown()


def _arrival(
    place: Place, steps: _Steps, player: int, steerers: list[int], reached: float
) -> Arrival:
    weights = place.weights[player]
    reach = place.supposed[player] * (weights > 0)
    reach = reach / reach.max() if reach.any() else reach + 1  # a card may block all that came
    if player not in steerers or place.shares()[1 - player] < _LOST:
        return Arrival(reach.astype(np.float32))
    most = _elsewhere(place, steps, player) + (0 if place.strategies.is_whole else reached)
    pull = _PULL_OF_ONE if len(steerers) == 1 else _PULL_OF_BOTH
    return Arrival(
        reach.astype(np.float32),
        np.nan_to_num(most, nan=1e6, posinf=1e6).astype(np.float32),
        pull * (reach * weights).sum() / (weights.sum() or 1),
    )


def _elsewhere(place: Place, steps: _Steps, player: int) -> ByCombo:
    """What a best response gets here with each combo, and all that it gave up on the way."""
    given_up = np.zeros(place.reach.shape[1])
    for earlier, action in steps:
        if earlier.actor == player:
            values, locked = earlier.action_values(best_response=True), earlier.locked()
            # A lock that seldom lets a combo come leaves it that much less to gain.
            forced = np.full_like(given_up, inf)
            np.divide(given_up, locked[action], out=forced, where=locked[action] > 0)
            chosen = given_up + np.nan_to_num(values.max(axis=0) - values[action])
            given_up = np.where(locked.any(axis=0), forced, chosen)
    [best] = place.means(player, place.sums(player, [place.position], best_response=True))
    most: ByCombo = best - place.strategies.native.centre + given_up
    return most


def _gain_by_steering(part: Strategies, pool: _core.Pool) -> float:
    """In starting pots, for each time that the opponent lets a steerer come."""
    assert part.game.start
    reach, gain = part.starting_reach(), 0.0
    for player, (_, elsewhere, most_added) in enumerate(part.game.start.arrivals):
        if most_added:
            best = part.hand_values(part.game.root, player, reach[1 - player], True, pool)
            own, met = part.weights[player], reach_met(part.weights[1 - player] * reach[1 - player])
            gain += np.nansum(np.fmax(best - elsewhere * met, 0) * own) / ((own * met).sum() or 1)
    return gain


def _forget_oldest(solved: Strategies) -> None:
    """A part comes out the same when it is solved again. The last few may be of one route."""
    size = sum(part.size for part in solved.parts.values())
    for position in list(solved.parts)[:-3]:
        if size > _MOST_REMEMBERED:
            size -= solved.parts.pop(position).size
