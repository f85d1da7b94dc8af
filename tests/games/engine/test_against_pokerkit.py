"""Plays random hands on both engines, step by step. Each tolerated difference is a named rule."""

import random
import warnings
from collections import Counter

import pokerkit as pk
import pytest

import pokereval as pe
from pokereval import games
from tests.games.playing import random_action

AUTOMATIC = tuple(
    set(pk.Automation)
    - {pk.Automation.CARD_BURNING, pk.Automation.HOLE_DEALING, pk.Automation.BOARD_DEALING}
)
LIMITS = {
    "no": pk.BettingStructure.NO_LIMIT,
    "pot": pk.BettingStructure.POT_LIMIT,
    "fixed": pk.BettingStructure.FIXED_LIMIT,
}
# pokerkit caps by counting every short all-in and no blind, so caps are tested elsewhere.
GAMES = {
    "holdem": lambda limit: games.holdem(ante=1, limit=limit, cap=None),
    "straddled": lambda limit: games.holdem(
        ante=4, ante_from="big-blind", straddles=[20], limit=limit, cap=None
    ),
    "stud": lambda limit: games.seven_card_stud(bring_in=2, limit=limit, cap=None),
    "five-card stud": lambda limit: games.five_card_stud(2, 6, limit, cap=None),
    "draw": lambda limit: games.five_card_draw(limit=limit, cap=None),
}


def pokerkit_state(rules, stacks):
    streets = []
    for index, street in enumerate(rules.streets):
        opening = pk.Opening.HIGH_HAND if rules.streets[0].up else pk.Opening.POSITION
        if rules.bring_in and not index:
            opening = pk.Opening.LOW_CARD
        faces = (False,) * street.down + (True,) * street.up
        streets.append(
            pk.Street(False, faces, street.board, street.draw, opening, street.bet, None)
        )
    alike = rules.ante_from == "all"
    return pk.State(
        AUTOMATIC,
        pk.Deck.STANDARD,
        (pk.StandardHighHand,),
        tuple(streets),
        LIMITS[rules.limit],
        alike,
        rules.ante if alike else {1: rules.ante},
        rules.blinds + rules.straddles,
        rules.bring_in,
        stacks,
        len(stacks),
        mode=pk.Mode.CASH_GAME,
    )


def text(cards):
    return pe.format_cards(cards).replace(" ", "")


class Round:
    """The current betting round, worked out from the history alone."""

    def __init__(self, state):
        self.price = 0
        self.full, self.faced, self.short_all_in = state.rules.streets[state.street].bet, {}, False
        if not state.street:
            self.price = max(state.rules.blinds + state.rules.straddles, default=0)
            self.full = self.full if state.rules.limit == "fixed" else max(self.full, self.price)
        start = state.history.index(games.Event("street", None, state.street))
        for kind, seat, amount, _ in state.history[start:]:
            if kind == "bring-in":
                self.price = state.rules.bring_in
            elif kind in ("bet", "raise"):
                size = amount if kind == "bet" else amount - self.price
                self.short_all_in |= size < self.full
                self.full, self.price = max(self.full, size), amount
            if kind in ("check", "call", "bet", "raise", "bring-in"):
                self.faced[seat] = self.price


def unposted(state):
    posted = sum(event.amount for event in state.history if event.kind == "blind")
    return sum(state.rules.blinds + state.rules.straddles) - posted


def named_difference(state, ours, theirs):
    """The rule that explains a difference in (min_to, max_to), or None."""
    rules, now = state.rules, Round(state)
    facing = now.price - now.faced[state.actor] if state.actor in now.faced else None
    reopened = facing is None or facing * (2 if rules.limit == "fixed" else 1) >= now.full
    if ours[0] is None:
        if now.short_all_in and not reopened:
            return "a short all-in reopens nothing for one who has acted, even by checking"
    elif theirs[0] is None:
        if facing is None:
            return "one who has not acted may raise"
        if now.short_all_in and reopened:
            return "short all-ins add up, and in fixed limit half a bet is enough"
    elif ours[0] == theirs[0] and rules.limit == "pot" and not state.street and unposted(state):
        all_in = state.stacks[state.actor] + state.bets[state.actor]
        if ours[1] == min(theirs[1] + unposted(state), all_in):
            return "pot limit counts a short blind as posted in full"
    elif ours[0] == min(now.price + now.full, state.stacks[state.actor] + state.bets[state.actor]):
        if rules.straddles and not state.street:
            return "a straddle sets the size of a full raise"
        if rules.bring_in and not state.street:
            return "a completion is a bet of its whole amount"
    elif rules.bring_in and not state.street and now.short_all_in:
        return "a short all-in over the bring-in can still be completed"
    return None


def catch_up(other, state, seen):
    """Deal pokerkit our cards, and make the checks that it asks for though they decide nothing."""
    dealt = [
        [card for e in state.history if e[:2] == ("deal", seat) for card in e.cards]
        for seat in range(len(state.stacks))
    ]
    while other.status:
        if other.can_deal_hole():
            seat = other.hole_dealee_index
            other.deal_hole(text([dealt[seat][seen["dealt", seat]]]), seat)
            seen["dealt", seat] += 1
        elif other.can_deal_board():
            start = len(other.board_cards)
            other.deal_board(text(state.board[start : start + other.board_dealing_count]))
        elif other.actor_index is not None and not any(
            other.stacks[seat] + other.bets[seat] > other.bets[other.actor_index]
            for seat in other.player_indices
            if other.statuses[seat] and seat != other.actor_index
        ):
            seen["nobody acts when nobody else can put in more"] += 1
            other.check_or_call()
        else:
            return


def compare_hand(rules, stacks, generator):
    """The named differences met. One that parts the engines for good ends the comparison."""
    state, other = rules.deal(stacks, generator.getrandbits(32)), pokerkit_state(rules, stacks)
    seen = Counter()
    while True:
        posted = [e.amount for e in state.history if e.kind in ("blind", "bring-in")]
        due = [*rules.blinds, *rules.straddles] or [rules.bring_in][: len(posted)]
        if max(posted, default=0) < max(due, default=0):
            return ["a short blind or bring-in does not lower the price"]
        catch_up(other, state, seen)
        if state.done:
            break
        if state.legal.draw:
            assert other.stand_patter_or_discarder_index == state.actor
            action = random_action(state, generator)
            other.stand_pat_or_discard(text(action.cards))
        else:
            action = compare_turn(state, other, generator, seen)
        state.apply(action)

    assert not other.status
    if list(state.stacks) != other.stacks:
        split = [pot for pot in state.pots if pot.amount % len(pot.won)]
        assert split, state.log
        gaps = [abs(a - b) for a, b in zip(state.stacks, other.stacks, strict=True)]
        assert max(gaps) <= sum(pot.amount % len(pot.won) for pot in split), state.log
        seen["each pot is split by itself, one odd chip a winner"] += 1
    return ["played to the end", *(name for name in seen if isinstance(name, str))]


def compare_turn(state, other, generator, seen):
    legal = state.legal
    assert (state.actor, list(state.stacks)) == (other.actor_index, other.stacks), state.log
    brings_in = other.can_post_bring_in()
    assert legal.can_fold != brings_in
    assert legal.call == (
        other.effective_bring_in_amount if brings_in else other.checking_or_calling_amount
    )
    ours = legal.min_to, legal.max_to
    theirs = (
        other.min_completion_betting_or_raising_to_amount,
        other.max_completion_betting_or_raising_to_amount,
    )
    if ours != theirs:
        rule = named_difference(state, ours, theirs)
        rival = max(state.stacks[seat] for seat in state.live if seat != state.actor)
        if brings_in and min(state.stacks[state.actor], rival) <= state.rules.bring_in:
            rule = "there is no completing when no more than the bring-in can be bet"
        assert rule, f"{ours} against {theirs}\n{state.log}"
        seen[rule] += 1

    action = random_action(state, generator, folds=0.1)
    if action.kind == "raise" and not other.can_complete_bet_or_raise_to(action.amount):
        action = games.CALL
    if action.kind == "raise":
        other.complete_bet_or_raise_to(action.amount)
    elif action == games.FOLD:
        other.fold()
    else:
        (other.post_bring_in if brings_in else other.check_or_call)()
    return action


@pytest.mark.slow
@pytest.mark.parametrize("limit", LIMITS)
@pytest.mark.parametrize("game", GAMES)
def test_random_hands_with_uneven_short_stacks(game, limit):
    rules, generator, outcomes = GAMES[game](limit), random.Random(game + limit), Counter()
    with warnings.catch_warnings(action="ignore"):
        for _ in range(200):
            seats = generator.randint(3 if rules.straddles else 2, 5 if game == "draw" else 6)
            stacks = [generator.randint(1, generator.choice([30, 100, 300])) for _ in range(seats)]
            outcomes.update(compare_hand(rules, stacks, generator))
    assert outcomes["played to the end"] > 130
