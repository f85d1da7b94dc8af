"""PHH's optional fields, which say where a hand was played and what was won.

A file may hold anything under these names, and must still open. So a detail of an unexpected
type is left unread, and winnings that are no amounts are a mismatch and not an error.
"""

from collections.abc import Mapping
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any

from pokereval._checks.errors import PokerError
from pokereval.history._formats.phh.values import read_number
from pokereval.history._hand import NO_DETAILS, Details, Hand, Result
from pokereval.history._money import Amount
from pokereval.history._zones import in_utc, zone_named

# PHH has no fields for these, and lets a writer add its own under names that start with _.
_RAKE, _FEES, _OUTSIDE, _CASHED_OUT = "_rake", "_fees", "_outside_pot", "_cashed_out"
_UNIT, _SAVED_BY, _TOURNAMENT = "_unit", "_saved_by", "_tournament"
OPTIONAL_FIELDS = (
    *("winnings", "venue", "hand", "table", "currency", "currency_symbol", "year", "month", "day"),
    *(_RAKE, _FEES, _OUTSIDE, _CASHED_OUT, _UNIT, _SAVED_BY, _TOURNAMENT),
)

_EXACT = (int, Decimal)
_CURRENCY_OF_SYMBOL = {"$": "USD", "€": "EUR", "£": "GBP", "₹": "INR"}


def result_in(fields: Mapping[str, Any], players: tuple[str, ...]) -> Result | None:
    """What the fields say was won, if they say."""
    if "winnings" not in fields:
        return None
    collected = _amounts(fields["winnings"])
    rake = _amounts([fields[_RAKE]]) if _RAKE in fields else ()
    # Public data sets write zeros where their source named no winner.
    if collected and not any(collected) and not rake:
        return None
    outside, sellers = _amounts(fields.get(_OUTSIDE)), fields.get(_CASHED_OUT)
    sellers = sellers if isinstance(sellers, list) else []
    return Result(
        collected,
        rake[0] if rake else None,
        outside if len(outside) == len(players) else (),
        frozenset(seat for seat, name in enumerate(players) if name in sellers),
        fees=sum(_amounts([fields[_FEES]])) if _FEES in fields else 0,
    )


def details_in(fields: Mapping[str, Any], players: tuple[str, ...]) -> Details:
    """Where, when and for what the hand was played."""

    def text(name: str) -> str | None:
        return str(fields[name]) if type(fields.get(name)) in (str, int) else None

    symbol, saved_by = text("currency_symbol") or "", text(_SAVED_BY)
    unit = text(_UNIT) or text("currency") or _CURRENCY_OF_SYMBOL.get(symbol, symbol)
    return Details(
        site=text("venue"),
        hand_id=text("hand"),
        time=_time_in(fields),
        table=text("table"),
        tournament=text(_TOURNAMENT),
        unit=unit or NO_DETAILS.unit,
        hero=players.index(saved_by) if saved_by and saved_by in players else None,
    )


def optional_fields_of(hand: Hand) -> dict[str, Any]:
    """The fields from which `result_in` and `details_in` read this hand's again."""
    site, hand_id, when, table, tournament, unit, hero = hand.details
    is_currency = len(unit) == 3 and unit.isupper()
    fields: dict[str, Any] = {
        "venue": site,
        "hand": int(hand_id) if hand_id and _is_plain_number(hand_id) else hand_id,
        "table": table,
        "currency" if is_currency else _UNIT: None if unit == NO_DETAILS.unit else unit,
        _TOURNAMENT: tournament,
        _SAVED_BY: None if hero is None else hand.players[hero],
    }
    if when is not None:
        if when.fold:  # PHH cannot say which of two like hours is meant
            when = in_utc(when)
        fields.update(year=when.year, month=when.month, day=when.day, time=when.time())
        fields["time_zone"] = when.tzinfo and str(when.tzinfo)
    if result := hand.result:
        fields["winnings"], fields[_RAKE] = list(result.collected), result.rake
        fields[_FEES] = result.fees or None
        fields[_OUTSIDE] = list(result.outside) if any(result.outside) else None
        fields[_CASHED_OUT] = [hand.players[seat] for seat in sorted(result.cashed_out)] or None
    return {name: value for name, value in fields.items() if value is not None}


def _is_plain_number(text: str) -> bool:
    """Whether it fits TOML's integers, and reads back as the same text."""
    return text.isascii() and text.isdigit() and len(text) <= 18 and not text.startswith("0")


def _amounts(values: object) -> tuple[Amount, ...]:
    """A list's amounts, or none if it is anything else."""
    if not isinstance(values, list):
        return ()
    try:
        amounts: list[Any] = [
            each if type(each) in _EXACT else read_number("", each) for each in values
        ]
    except PokerError:
        return ()
    return tuple(amounts) if all(type(each) is int or each.is_finite() for each in amounts) else ()


def _time_in(fields: Mapping[str, Any]) -> datetime | None:
    names = (fields.get("time_zone"), fields.get("time_zone_abbreviation"))
    zone = next(filter(None, (zone_named(name) for name in names if isinstance(name, str))), None)
    try:
        day = date(fields["year"], fields["month"], fields["day"])
        return datetime.combine(day, fields.get("time", time()), zone)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
