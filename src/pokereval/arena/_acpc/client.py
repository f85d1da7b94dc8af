"""Seats one of our bots at an outside dealer."""


class AcpcResult:
    """What `play_acpc` returns."""


def play_acpc() -> AcpcResult:
    """Play at an ACPC dealer."""
    raise NotImplementedError
