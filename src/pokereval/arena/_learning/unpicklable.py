"""Vector environments copy but do not pickle, as a stored one would fix their private layout."""

from copy import deepcopy
from typing import Any, NoReturn, TypeVar

_Env = TypeVar("_Env", bound="Unpicklable")


class Unpicklable:
    """Refuses `pickle`, and `copy.copy`, whose result would play at the original's tables."""

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a vector_env cannot be pickled or shallowly copied: call vector_env where it is "
            "needed, pickle its encoder, or use copy.deepcopy"
        )

    def __deepcopy__(self: _Env, memo: dict[int, Any]) -> _Env:
        memo[id(self)] = twin = object.__new__(type(self))
        vars(twin).update(deepcopy(vars(self), memo))
        return twin
