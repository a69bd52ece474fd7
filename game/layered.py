"""A mapping that is never changed, and whose next version costs the same however large it is."""

from collections.abc import Collection, Iterator, Mapping, ValuesView
from typing import Any, TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

MOST_COPIED = 128


class Layered(Mapping[Key, Value]):
    """A large dict that versions share, and a small one of what is new since. Order is a dict's."""

    __slots__ = ("_newer", "_older", "_size")

    def __init__(self, older: Mapping[Key, Value], newer: dict[Key, Value], size: int) -> None:
        self._older, self._newer, self._size = older, newer, size

    def __getitem__(self, key: Key) -> Value:
        return self._newer[key] if key in self._newer else self._older[key]

    def __contains__(self, key: object) -> bool:
        return key in self._newer or key in self._older

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[Key]:
        return iter(self.merged())

    def get(self, key: Key, default: Any = None) -> Any:
        return self._newer[key] if key in self._newer else self._older.get(key, default)

    def values(self) -> ValuesView[Value]:
        return self.merged().values()

    def merged(self) -> dict[Key, Value]:
        return {**self._older, **self._newer}


def as_dict(mapping: Mapping[Key, Value]) -> dict[Key, Value]:
    return mapping.merged() if isinstance(mapping, Layered) else dict(mapping)


def revised(
    mapping: Mapping[Key, Value], new: Mapping[Key, Value], gone: Collection[Key] = ()
) -> Mapping[Key, Value]:
    """Without the keys that are `gone`, and then with the `new`. Removing costs a whole copy."""
    removed = [key for key in gone if key in mapping and key not in new]
    if not removed and not new:
        return mapping
    older, newer = (
        (mapping._older, mapping._newer) if isinstance(mapping, Layered) else (mapping, {})
    )
    if removed or len(older) <= MOST_COPIED or len(newer) + len(new) > MOST_COPIED:
        whole = {**older, **newer, **new}
        for key in removed:
            whole.pop(key, None)
        return whole
    return Layered(older, {**newer, **new}, len(mapping) + sum(key not in mapping for key in new))
