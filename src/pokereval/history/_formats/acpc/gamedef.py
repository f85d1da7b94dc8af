"""Reads a GAMEDEF file."""


def read_gamedef() -> None:
    """The rules and the stacks of an ACPC game file."""
    raise NotImplementedError
