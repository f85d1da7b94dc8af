"""Independent random numbers from one seed. A hash makes each tell nothing of the others."""

from hashlib import shake_128


def derived_seed(seed: int, purpose: str) -> int:
    return int.from_bytes(shake_128(f"{seed} {purpose}".encode()).digest(8))


def entropy_for(seed: int, purpose: str, cards: int) -> int:
    """A number with enough digits to shuffle this many cards, with a bias below 2**-64."""
    size = cards * cards.bit_length() // 8 + 9
    return int.from_bytes(shake_128(f"{seed} shuffle {purpose}".encode()).digest(size))
