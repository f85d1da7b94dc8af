"""Reads the hands in a site's text, and reports all else that it holds."""

import re
from collections.abc import Iterator, Sequence
from typing import TextIO

from pokereval._checks.errors import PokerError, quoted
from pokereval.games._engine.transcript import EVERY_OPTION
from pokereval.history._formats.sites.dialects import DIALECTS, GG_POKER, Dialect, dialect_of
from pokereval.history._formats.sites.header import (
    Chair,
    Header,
    Seating,
    dealt_in,
    read_header,
    read_seating,
)
from pokereval.history._formats.sites.notation import LineError, Money, money_of, symbol_of
from pokereval.history._formats.sites.play import Play
from pokereval.history._formats.sites.splitting import BLANK, HAND_NUMBER, header_at, passages
from pokereval.history._formats.sites.statements import (
    Statement,
    is_cancellation,
    read_statements,
)
from pokereval.history._formats.sites.summary import read_summary, summary_end
from pokereval.history._hand import Details, Hand, HandWithText

_SUMMARY = "*** SUMMARY ***"
_CURRENCIES = {
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "Rs.": "INR",
    "¥": "CNY",
    "￥": "CNY",
}
_CENTS = re.compile(r"\d[.,]\d\d?(?![\d,])")
_PART_OF_A_CHIP = re.compile(r" collected [\d,]+\.0?[1-9]\d? from")
# What PokerStars puts between the hands that it sends by e-mail.
_TRANSCRIPT = re.compile(r"\*+ # ?\d+ \*+|Transcript for .*|Hand #\d+|[-=*_]{3,}")


def read_hands(stream: TextIO, name: str, first: int = 1) -> Iterator[HandWithText | PokerError]:
    """Each hand in the stream, or what is wrong with it. `name` is the file's, for messages."""
    other_sites: set[str] = set()
    for first_line, written, fault, is_joined_on in passages(stream, first):
        lines = [line.strip(BLANK) for line in written]
        number = HAND_NUMBER.search(lines[0]) if lines else None
        end = 0
        if number and header_at(written[0]) is not None:
            dialect, site = dialect_of(lines[0]), lines[0][: number.start("id")].rsplit(" ", 2)[0]
            if is_joined_on and other_sites and site == "Poker":
                continue  # the rest of that site's name is on the line before
            if dialect is None:
                if site not in other_sites:
                    other_sites.add(site)
                    yield _other_site(site, name, first_line)
                continue
            source, end = f"{name}, hand {number['id']}", _end_of_hand(lines)
            if fault and fault.index < end:
                yield _refusal(source, first_line, lines, fault)
                continue
            try:
                hand = _hand_in(lines, end, source, first_line, dialect)
                yield HandWithText(hand, "".join(written[:end]).rstrip(BLANK) + "\n")
            except PokerError as error:
                yield error
        if stray := _other_text(lines, end) or fault:
            yield _refusal(name, first_line, lines, stray)


def read_hand(text: str, source: str, first_line: int = 1) -> HandWithText:
    """The hand whose text this is, which starts on that line of its file."""
    lines = [line.strip(BLANK) for line in text.split("\n")]
    dialect = dialect_of(lines[0]) or GG_POKER  # as it was read when it was stored
    return HandWithText(_hand_in(lines, _end_of_hand(lines), source, first_line, dialect), text)


def _other_site(site: str, name: str, line: int) -> PokerError:
    known = " and ".join(each.name for each in DIALECTS)
    return PokerError(
        f"{name}, from line {line}: hands of {quoted(site)} cannot be read, only those of {known}"
    )


def _end_of_hand(lines: list[str]) -> int:
    return summary_end(lines, lines.index(_SUMMARY)) if _SUMMARY in lines else len(lines)


def _other_text(lines: Sequence[str], start: int) -> LineError | None:
    for index in range(start, len(lines)):
        if lines[index] and not _TRANSCRIPT.fullmatch(lines[index]):
            return LineError(index, "this is no part of a hand")
    return None


def _refusal(source: str, first_line: int, lines: Sequence[str], fault: LineError) -> PokerError:
    line = first_line + fault.index
    return PokerError(f"{source}, line {line}, {quoted(lines[fault.index])}: {fault}")


def _hand_in(lines: list[str], end: int, source: str, first_line: int, dialect: Dialect) -> Hand:
    try:
        return _read(lines, end, source, first_line, dialect)
    except LineError as error:
        fault = error
    except PokerError as error:
        fault = LineError(0, error)
    # These are the likelier faults, and explain whatever else went wrong.
    if cancelled := [at for at in range(end) if is_cancellation(lines[at])]:
        fault = LineError(cancelled[0], "the hand was cancelled")
    elif _SUMMARY not in lines:
        last = max([at for at in range(end) if lines[at]], default=0)
        fault = LineError(last, "the hand is cut off here")
    raise _refusal(source, first_line, lines, fault)


def _read(lines: list[str], end: int, source: str, first_line: int, dialect: Dialect) -> Hand:
    if _SUMMARY not in lines:
        raise PokerError("there is no summary")
    header, seating = read_header(lines[0], dialect), read_seating(lines)
    contest, title = header.contest, lines.index(_SUMMARY)
    money = _money_of(header, seating, lines, title, end)
    statements = read_statements(lines, seating.end, title, seating.chairs, money, dialect)
    summary = read_summary(lines, title + 1, end, seating.chairs, money, dialect)
    if seating.button is None and not contest.game.is_stud:
        raise LineError(1, "the table and its button are expected here")
    if contest.game.is_stud:
        seating = seating._replace(button=None)  # a mixed game may keep it for the next round

    summed_up = [name for name, (_, outcome) in summary.outcomes.items() if not outcome.sits_out]
    chairs = dealt_in(seating, {name for _, name, _ in statements}, summed_up)
    if len(chairs) < 2:
        raise PokerError("fewer than two players are dealt in")
    if len(chairs) == 2 and seating.button not in (None, chairs[0].number, chairs[1].number):
        # With nobody on the button, either of the two may have been treated as having it.
        opener = _out_of_position(statements)
        chairs.sort(key=lambda chair: chair.name != opener)
    players = tuple([chair.name for chair in chairs])
    stacks = at_stake = [_stack_of(chair, money) for chair in chairs]
    cap = money.chips(contest.cap) if contest.cap else None
    if cap:
        at_stake = [min(stack, cap) for stack in stacks]

    play = Play(lines, header, money, players, at_stake, summary)
    play.follow(statements)
    rules = play.rules()
    hero = _hero(play.dealing.seen_by_dealer, players)
    unit = _unit(header, seating, money)
    collected = (move.amount for _, _, move in statements if move.verb == "collect")
    odd_chip = (
        1 if contest.tournament else dialect.odd_chip(header.time, collected, rules.big_blind)
    )
    return Hand(
        rules,
        players,
        money.worths(stacks),
        tuple(play.dealing.actions),
        None,
        money.chip,
        source,
        play.result(odd_chip),
        Details(
            dialect.name, header.hand_id, header.time, seating.table, contest.tournament, unit, hero
        ),
        betting_cap=money.worth(cap) if cap else None,
        house=EVERY_OPTION,
        absent=tuple(play.absent),
        first_line=first_line,
        lines=tuple(play.dealing.indices),
    )


def _out_of_position(statements: Sequence[Statement]) -> str | None:
    """Who opens the second round, or else who posts the big blind."""
    is_later_round, openings = False, ("check", "bet", "fold")
    for _, name, move in statements:
        if move.title in ("FLOP", "DRAW", "FIRST DRAW"):
            is_later_round = True
        elif move.verb in ("draw", "stand pat") or (is_later_round and move.verb in openings):
            return name
    return next((name for _, name, move in statements if move.verb == "big blind"), None)


def _money_of(header: Header, seating: Seating, lines: list[str], title: int, end: int) -> Money:
    """A currency has cents. Chips have them only where the stakes, a stack or a pot shows so."""
    chairs = seating.chairs.values()
    if symbol := symbol_of(next(iter(chairs)).stack):
        return money_of(symbol, True)
    totals = next(filter(None, lines[title + 1 : end]), "")
    amounts = " ".join([*header.contest.stakes, *[chair.stack for chair in chairs], totals])
    return money_of("", bool(_CENTS.search(amounts) or _PART_OF_A_CHIP.search("\n".join(lines))))


def _stack_of(chair: Chair, money: Money) -> int:
    try:
        if stack := money.chips(chair.stack):
            return stack
    except PokerError as error:
        raise LineError(chair.line, error) from None
    raise LineError(chair.line, "this player is dealt in with no chips")


def _unit(header: Header, seating: Seating, money: Money) -> str:
    if header.contest.tournament:
        return "tournament chips"
    if seating.is_play_money:
        return "play money"
    if currency := header.contest.currency or _CURRENCIES.get(money.symbol, money.symbol):
        return currency
    return header.dialect.bare_unit


def _hero(seen: Sequence[int], players: Sequence[str]) -> int | None:
    """Whose cards are named when dealt. Where several players' are, only the name can tell."""
    if len(seen) > 1 and len({*seen}) > 1:
        seen = [seat for seat in seen if players[seat] == "Hero"]
    return seen[0] if seen else None
