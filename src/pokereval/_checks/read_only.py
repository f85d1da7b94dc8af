"""Lists and dicts that refuse to change, for a frozen value to hand out."""

from typing import Any, NoReturn


def read_only(value: Any) -> Any:
    """An equal value, in which every list and dict refuses to change. Their copies are plain."""
    if isinstance(value, dict):
        return _Dict({key: read_only(each) for key, each in value.items()})
    if isinstance(value, list):
        return _List(map(read_only, value))
    return tuple(map(read_only, value)) if type(value) is tuple else value


def _refuse(self: Any, *_: object, **__: object) -> NoReturn:
    kind = "dict" if isinstance(self, dict) else "list"
    raise TypeError(f"this {kind} belongs to a value that cannot be changed: edit a {kind}() of it")


class _List(list[Any]):
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse
    append = clear = extend = insert = pop = remove = reverse = sort = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class _Dict(dict[Any, Any]):
    __setitem__ = __delitem__ = __ior__ = _refuse
    clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)
