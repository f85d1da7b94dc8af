"""`pokereval acpc`."""

import pokereval as pe


def acpc() -> None:
    """Seat a bot at an ACPC dealer, and report what it won.

    Example: pokereval acpc my_bot.py:bot localhost 18791
    """
    pe.arena.play_acpc()
