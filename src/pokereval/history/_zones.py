"""The time zones that hand histories name."""

import re
from contextlib import suppress
from datetime import UTC, datetime, tzinfo
from functools import lru_cache

# PokerStars' names, which follow summer time, and then some that do not. One that several places
# use, such as CST, is left out.
_ABBREVIATIONS = {
    **dict.fromkeys(("UTC", "GMT"), "UTC"),
    "HT": "Pacific/Honolulu",
    "AKT": "America/Anchorage",
    "PT": "America/Los_Angeles",
    "MT": "America/Denver",
    "CT": "America/Chicago",
    "ET": "America/New_York",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "BRT": "America/Sao_Paulo",
    "ART": "America/Argentina/Buenos_Aires",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Paris",
    "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow",
    "IST": "Asia/Kolkata",
    "CCT": "Asia/Shanghai",
    "JST": "Asia/Tokyo",
    "AWST": "Australia/Perth",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
    # These have the opposite sign to the offset.
    "PST": "Etc/GMT+8",
    "PDT": "Etc/GMT+7",
    "EST": "Etc/GMT+5",
    "EDT": "Etc/GMT+4",
    "CEST": "Etc/GMT-2",
    "EEST": "Etc/GMT-3",
    "AEST": "Etc/GMT-10",
    "AEDT": "Etc/GMT-11",
}
_OFFSET = re.compile(r"(?:UTC|GMT)?([+-])([0-9]{1,2})(?::?00)?")


@lru_cache(maxsize=64)
def zone_named(name: str) -> tzinfo | None:
    """From such as "America/Toronto", "ET" or "UTC+8". None if it is not known."""
    from zoneinfo import ZoneInfo

    if offset := _OFFSET.fullmatch(name):
        name = f"Etc/GMT{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    with suppress(LookupError, ValueError, OSError, ImportError, TypeError, RecursionError):
        return ZoneInfo(_ABBREVIATIONS.get(name, name))
    return None


def in_utc(time: datetime) -> datetime:
    """One with no zone is taken for UTC, as in PHH."""
    with suppress(OverflowError):  # the first or last day of the calendar
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    return time.replace(tzinfo=UTC)


def time_text(time: datetime | None) -> str:
    """As a row has it."""
    return in_utc(time).isoformat(" ", "seconds")[:19] if time else ""
