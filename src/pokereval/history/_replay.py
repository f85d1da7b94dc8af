"""Plays a `Hand` on the engine, which deals and settles by itself."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import add
from typing import NamedTuple

from pokereval._checks.errors import PokerError, quoted
from pokereval._pickling import Recipe, field_recipe, recipe
from pokereval.games import CALL, FOLD, Action, State, View, raise_to
from pokereval.games._betting.pots import winnings
from pokereval.games._engine.card_source import RecordedCards
from pokereval.games._engine.hand_in_play import ShowsAndMucks
from pokereval.games._engine.state import recorded_state
from pokereval.games._engine.transcript import cards_dealt, follow
from pokereval.history._audit import audit
from pokereval.history._card_tracker import CardTracker
from pokereval.history._hand import Hand, Kind, RecordedAction, action_error
from pokereval.history._money import UNKNOWN_STACK, Amount


class Step(NamedTuple):
    """One recorded decision, as `Record.steps` yields it.

    `text` is the record's own words, `seat` is who acted, and `action` is what they did. `state`
    is the hand just before that. The action and the state count in the engine's chips, such as
    cents, and not in the record's money.
    """

    text: str
    seat: int
    action: Action
    state: State

    def view(self, seat: int | None = None) -> View:
        """What a seat knew then: by default the one that acted."""
        return self.state.view(self.seat if seat is None else seat)

    def __reduce__(self) -> Recipe:
        return recipe("history.Step", **self._asdict())


@dataclass(frozen=True, repr=False)
class Replay:
    """Where a record ends, as the engine works it out. `Record.replay` makes it.

    `stacks` is what each seat ends on, and `payoffs` what it won or lost in the pot. Both are in
    the record's money, after the `rake`. `net` adds any cash-outs, insurance and bounties to the
    payoffs. `cashed_out` lists the seats that sold their claim to the pot.

    `mismatch` is None, or says how the record's own amounts contradict the play. After a mismatch,
    every amount here is the engine's, with no rake.

    `state` is the engine's state at the end. It takes no rake, and counts in chips that are each
    worth `chip`.

    >>> from pokereval import games, history
    >>> state = games.holdem().deal([1000, 1000], seed=7)
    >>> state.apply(games.FOLD)
    >>> replay = history.record(state).replay()
    >>> replay.stacks, replay.payoffs, replay.mismatch
    ((1005, 995), (5, -5), None)
    """

    stacks: tuple[Amount, ...]
    payoffs: tuple[Amount, ...]
    chip: Amount
    state: State
    rake: Amount = 0
    mismatch: str | None = None
    net: tuple[Amount, ...] = ()
    cashed_out: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if not self.net:
            vars(self)["net"] = self.payoffs

    @property
    def done(self) -> bool:
        """False if the record stops early, or hides the cards that would decide it."""
        return self.state.done

    def __repr__(self) -> str:
        stacks = ", ".join(map(str, self.stacks))
        return f"<Replay {'ending' if self.done else 'stopping'} on {stacks}>"

    def __reduce__(self) -> Recipe:
        return field_recipe("history.Replay", self)


def replay_hand(hand: Hand) -> Replay:
    """Play the hand to where its record ends. An illegal action is refused, and named."""
    replayer = _Replayer(hand)
    for _ in replayer.decisions():
        pass
    state, result = replayer.state, hand.result
    chip, deductions, forfeits, mismatch = audit(hand, state)
    chips = state.payoffs
    if any(deductions) or any(forfeits) or hand.betting_cap:
        deductions = deductions or [0] * len(chips)
        scale = 10 ** (chip.decimals - hand.chip.decimals)
        chips = tuple([won * scale - less for won, less in zip(chips, deductions, strict=True)])
        stacks = chip.worths(map(add, chip.counts(hand.starting_stacks), chips))
        if UNKNOWN_STACK in hand.starting_stacks:
            both = zip(hand.starting_stacks, stacks, strict=True)
            stacks = tuple(start if start == UNKNOWN_STACK else end for start, end in both)
    else:
        chip, stacks = hand.chip, hand.chip.stacks_of(state)
    net = payoffs = chip.worths(chips)
    cashed_out: tuple[int, ...] = ()
    if result and not mismatch and (result.outside or result.cashed_out):
        cashed_out, none = tuple(sorted(result.cashed_out)), (0,) * len(payoffs)
        net = tuple(
            payoff + outside - chip.worth(forfeit)
            for payoff, outside, forfeit in zip(
                payoffs, result.outside or none, forfeits or none, strict=True
            )
        )
    rake = chip.worth(sum(deductions))
    return Replay(stacks, payoffs, hand.chip.worth(1), state, rake, mismatch, net, cashed_out)


def steps_of(hand: Hand) -> Iterator[Step]:
    """Each player's decision in turn."""
    replayer = _Replayer(hand)
    for recorded, action in replayer.decisions():
        yield Step(recorded.text, recorded.seat, action, replayer.state.copy())


def _refusal(hand: Hand, index: int, error: PokerError) -> PokerError:
    text = hand.actions[index].text
    if hand.lines:
        line = hand.first_line + hand.lines[index]
        return PokerError(f"{hand.source}, line {line}, {quoted(text)}: {error}")
    return PokerError(f"{hand.source}: {action_error(index, text, error)}")


def _deal(hand: Hand) -> State:
    """The hand before its first decision, set to deal and show the recorded cards."""
    cards = CardTracker(hand.rules, len(hand.players))
    for index, recorded in enumerate(hand.actions):
        try:
            cards.add(recorded)
        except PokerError as error:
            raise _refusal(hand, index, error) from None
    stacks = hand.chip.counts(hand.stacks_at_stake)
    showdown = ShowsAndMucks(cards.shows, cards.mucks)
    return recorded_state(hand.rules, stacks, RecordedCards(cards.dealt), showdown, hand.absent)


class _Replayer:
    """The engine's state of one hand, kept in step with the record."""

    def __init__(self, hand: Hand) -> None:
        self.state = _deal(hand)
        self._hand = hand
        # How many cards the actions so far have dealt, by seat and last to the board.
        self._cards_recorded = [0] * (len(hand.players) + 1)
        # How many the engine had dealt when last asked. It only grows, so it is asked seldom.
        self._cards_due = cards_dealt(self.state)
        self._fully_dealt_street = -1

    def decisions(self) -> Iterator[tuple[RecordedAction, Action]]:
        """Play the hand, pausing before each decision."""
        for index, recorded in enumerate(self._hand.actions):
            try:
                if action := self._decision(recorded):
                    yield recorded, action
                    self._play(recorded.seat, action)
            except PokerError as error:
                raise _refusal(self._hand, index, error) from None

    def _decision(self, recorded: RecordedAction) -> Action | None:
        """What the action asks of the engine. Deals and shows are checked, and ask nothing."""
        kind, seat, cards, amount, _ = recorded
        state = self.state
        if kind in ("deal", "board"):
            self._cards_recorded[seat] += len(cards or ())
            if self._cards_recorded[seat] > self._cards_due[seat]:
                self._cards_due = cards_dealt(state)
            if self._cards_recorded[seat] > self._cards_due[seat]:
                raise PokerError("these cards are not due")
        elif kind in ("show", "muck"):
            if state.actor is not None and not state.legal.draw and seat in state.live:
                raise PokerError(f"the betting is not over: it is p{state.actor + 1}'s turn")
        elif kind == "draw":
            return Action("draw", 0, cards or ())  # type: ignore[arg-type]
        elif kind != "comment":
            return self._betting_decision(kind, seat, amount)
        return None

    def _betting_decision(self, kind: Kind, seat: int, amount: Amount) -> Action | None:
        state = self.state
        if kind == "call" and seat != state.actor and self._is_last_with_chips(seat):
            return None  # some engines ask that player to check, which decides nothing
        if self._fully_dealt_street != state.street:
            self._check_fully_dealt()
        if kind == "raise":
            return raise_to(self._hand.chip.count(amount))
        if kind == "fold":
            return FOLD
        legal, brings_in = state.legal, kind == "bring-in"
        # The bring-in is the one turn of betting at which a player cannot fold.
        if legal.can_fold == brings_in and legal and not legal.draw:
            raise PokerError("no bring-in is due" if brings_in else "the bring-in is due")
        return CALL

    def _play(self, seat: int, action: Action) -> None:
        try:
            follow(self.state, seat, action, self._hand.house)
        except PokerError:
            raise PokerError(self._what_is_legal()) from None

    def _what_is_legal(self) -> str:
        actor, legal, chip = self.state.actor, self.state.legal, self._hand.chip
        if actor is None:
            return "the betting is over"
        unit = f", in chips of {chip.worth(1)}" if chip.decimals else ""
        # A site's text names its players, and PHH's numbers them.
        who = self._hand.players[actor] if self._hand.lines else f"p{actor + 1}"
        return f"this is not legal: {who} is to act, and may {legal}{unit}"

    def _is_last_with_chips(self, seat: int) -> bool:
        """Whether all of the seat's opponents are all in. The pots may have been awarded since."""
        stacks, live = self.state.stacks, self.state.live
        won = winnings(self.state.pots, len(stacks))
        return len(live) > 1 and [each for each in live if stacks[each] - won[each]] == [seat]

    def _check_fully_dealt(self) -> None:
        state = self.state
        if state.actor is not None and not state.legal.draw:
            if self._cards_recorded != cards_dealt(state):
                raise PokerError("the cards for this street have not all been dealt")
            self._fully_dealt_street = state.street
