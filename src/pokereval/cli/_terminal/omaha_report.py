"""What `pokereval range` says of an Omaha range."""

from math import comb

from pokereval._ranges.omaha.range import OmahaRange, reading_of
from pokereval.cli._terminal.output import write_json


def report_omaha_range(hands: OmahaRange, as_json: bool) -> None:
    every = comb(52, hands.cards)
    share, reading = len(hands) / every, reading_of(hands)
    if as_json:
        size = {"cards": hands.cards, "combos": len(hands), "share": share}
        write_json({"range": str(hands).strip(), **size, "read_as": reading})
    else:
        print(f"Read as: {reading}")
        print(f"{len(hands):,} of {every:,} combos: {share:.2%} of hands")
