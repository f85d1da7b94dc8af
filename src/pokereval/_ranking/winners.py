"""Who wins a pot, and how it is split between high and low."""

from collections.abc import Collection, Mapping
from typing import TypeVar

_Player = TypeVar("_Player")


def winners_by_half(
    highs: Mapping[_Player, int], lows: Mapping[_Player, int], among: Collection[_Player]
) -> list[list[_Player]]:
    """The winners of each equal part of a pot that the players `among` can win.

    The best high hand takes the whole pot, unless a low qualifies: then the best low takes half.
    `highs` and `lows` hold strengths, and a low of 0 does not qualify. `lows` is empty unless the
    game is hi-lo. Players who tie stay in the order of those mappings.

    >>> winners_by_half({"Ann": 9, "Bob": 5}, {"Ann": 3, "Bob": 3}, among=["Ann", "Bob"])
    [['Ann'], ['Ann', 'Bob']]
    """
    high = _strongest(highs, among)
    if lows and (low := _strongest(lows, among)) and lows[low[0]]:
        return [high, low]
    return [high]


def _strongest(strengths: Mapping[_Player, int], among: Collection[_Player]) -> list[_Player]:
    best, winners = -1, []
    for player, strength in strengths.items():
        if strength > best and player in among:
            best, winners = strength, [player]
        elif strength == best and player in among:
            winners.append(player)
    return winners
