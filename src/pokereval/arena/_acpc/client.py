"""Seats one of our bots at an outside dealer."""

import math
import re
import socket
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from fractions import Fraction

from pokereval._checks.arguments import real_number, seed_or_random, whole_number, wrong_type
from pokereval._checks.errors import PokerError, quoted
from pokereval._pickling import Recipe, field_recipe
from pokereval._ranking.deck import derived_seed
from pokereval.arena._acpc.connection import MOST_SECONDS, VERSION, Connection, read_host
from pokereval.arena._acpc.program import Program
from pokereval.games import Bot, Rules, View
from pokereval.games._rules.rules import chips_by_seat
from pokereval.history._formats.acpc.game import USUAL_STACK, Game, check_game, exact_payoffs
from pokereval.history._formats.acpc.notation import as_acpc_allows, play_out, write_action

_MATCH_STATE = re.compile(r"MATCHSTATE:([0-9]):([0-9]+):([^:]*):([^:]*)")


@dataclass(frozen=True, repr=False)
class AcpcResult:
    """What `play_acpc` returns.

    - `hands`, `seed`: how many hands were finished, and the seed of the bot's `view.rng`.
    - `net`: the chips that the bot won. It is a `Fraction` if split pots left a part of a chip.
    - `bb_per_100`, `stderr`: big blinds won per 100 hands, and the standard error of that. The
      error is infinite after only one hand.
    """

    hands: int
    seed: int
    net: int | Fraction
    bb_per_100: float
    stderr: float

    def __repr__(self) -> str:
        rate = f"{self.bb_per_100:+.1f} ± {self.stderr:.1f}"
        return f"<AcpcResult {rate} bb/100 over {self.hands:,} hands>"

    def __reduce__(self) -> Recipe:
        return field_recipe("arena.AcpcResult", self)


def play_acpc(
    rules: Rules,
    bot: Bot,
    host: str,
    port: int,
    stacks: Iterable[int] = (USUAL_STACK, USUAL_STACK),
    seed: int | None = None,
    *,
    timeout: float = 3600.0,
    after_hand: Callable[[View], object] | None = None,
) -> AcpcResult:
    """Seat a bot at the ACPC dealer on this host and port, until the dealer closes the connection.

    The protocol does not tell the game, so `rules` and `stacks` must be the dealer's:
    `read_gamedef` gives both. `seed` fixes each `view.rng`. `timeout` is the most seconds to wait
    for a line. `after_hand` is called with the bot's view of each finished hand.

    A fault of the bot or the dealer raises a `PokerError`. That, or the `KeyboardInterrupt` of
    Ctrl-C, has the `result` of the finished hands, which is None if there were none.
    """
    game = Game(rules, chips_by_seat("stacks", stacks, 1))
    check_game(*game)
    if isinstance(bot, Program):
        raise PokerError("an outside program can connect to the dealer by itself")
    if not callable(bot):
        raise wrong_type("bot", "a function from a view to an action", bot)
    if after_hand is not None and not callable(after_hand):
        raise wrong_type("after_hand", "a function of a view, or None", after_hand)
    address, seed = (read_host(host), whole_number("port", port, 1, 65535)), seed_or_random(seed)
    timeout = real_number("timeout", timeout, 1e-3, MOST_SECONDS)

    sums = 0, Fraction(), Fraction()  # hands, payoffs and their squares, which change as one
    try:
        with closing(
            Connection(socket.create_connection(address, timeout), "the dealer")
        ) as dealer:
            for end in _play(dealer, game, bot, seed, timeout):
                won = exact_payoffs(end)[end.seat]
                sums = sums[0] + 1, sums[1] + won, sums[2] + won * won
                if after_hand:
                    with _blamed_on("after_hand", end):
                        after_hand(end)
    except BaseException as stop:
        result = _result(*sums, seed, rules.big_blind) if sums[0] else None
        if isinstance(stop, OSError):
            error = PokerError(f"no connection to a dealer at {host}:{port}: {stop}")
            vars(error)["result"] = result
            raise error from None
        vars(stop)["result"] = result
        raise
    return _result(*sums, seed, rules.big_blind)


def _play(dealer: Connection, game: Game, bot: Bot, seed: int, timeout: float) -> Iterator[View]:
    """Yield the bot's view of the end of each hand."""
    dealer.send(VERSION, timeout)
    # How the next line must start, in the middle of a hand. A dealer changes an action that is
    # illegal in its own game, and that is the surest sign that its game is not ours.
    expected, hands, finished = "", 0, None
    seen: tuple[object, ...] = ()  # the bot's cards and the board, in this hand
    while (line := dealer.receive(timeout)) is not None:
        if not (found := _MATCH_STATE.fullmatch(line)):
            raise PokerError(f"the dealer sent {quoted(line)}, which is not a MATCHSTATE")
        seat, betting, cards = int(found[1]), found[3], found[4]
        try:
            if not line.startswith(expected) or line[len(expected)].isdigit():
                raise PokerError(f"it should start with {expected}")
            state = play_out(game, betting, cards, derived_seed(seed, f"hand {hands}"))
            view = state.view(seat)
            if not view.cards:
                raise PokerError("it hides the bot's own cards")
            if (cards_now := (*sorted(view.cards), *view.board))[: len(seen)] != seen:
                raise PokerError("it changes cards that were dealt")
            if found[2] == finished:
                raise PokerError("that hand is over")
        except PokerError as error:
            raise PokerError(
                f"the dealer sent {line!a}, but {error}. Is its game {_described(game)}?"
            ) from None
        expected, seen = line[: found.end(3)], cards_now
        if view.done:
            expected, seen, hands, finished = "", (), hands + 1, found[2]
            yield view
        elif view.actor == seat:
            with _blamed_on("the bot", view):
                action = bot(view)
                state.apply(action)  # which refuses an illegal one
            answer = write_action(as_acpc_allows(action, view), view)
            dealer.send(f"{line}:{answer}", timeout)
            expected += answer
    if expected or not hands:
        raise PokerError("the dealer closed the connection before the end of a hand")


@contextmanager
def _blamed_on(name: str, view: View) -> Iterator[None]:
    try:
        yield
    except (Exception, SystemExit) as error:
        raise PokerError(
            f"{name} failed in seat {view.seat}: {type(error).__name__}: {error}\n{view.log}"
        ) from error


def _described(game: Game) -> str:
    small, big = game.rules.blinds
    return f"{game.rules}, with blinds of {small}/{big} and stacks of {list(game.stacks)}"


def _result(hands: int, net: Fraction, squares: Fraction, seed: int, big_blind: int) -> AcpcResult:
    scale = 100 / hands / big_blind
    error = math.sqrt((hands * squares - net * net) / (hands - 1)) if hands > 1 else math.inf
    chips = net.numerator if net.denominator == 1 else net
    return AcpcResult(hands, seed, chips, float(net) * scale, error * scale)
