"""A cache whose entries differ widely in size."""

from operator import itemgetter
from typing import Generic, TypeVar

from cachetools import LRUCache

T = TypeVar("T")


class SizedCache(Generic[T]):
    """Drops the least recently used entries once their sizes add up to more than `max_size`.

    An entry counts as at least `min_entry_size`, for its fixed cost. One larger than `max_size` is kept alone.
    """

    def __init__(self, max_size: int, min_entry_size: int) -> None:
        self._max_size, self._min_entry_size = max_size, min_entry_size
        self._entries: LRUCache[str, tuple[T, int]] = LRUCache(max_size, getsizeof=itemgetter(1))

    def get(self, key: str) -> T | None:
        entry = self._entries.get(key)
        return None if entry is None else entry[0]

    def put(self, key: str, value: T, size: int) -> None:
        entry = (value, min(self._max_size, max(self._min_entry_size, size)))
        if self._entries.get(key) != entry:
            # `LRUCache` would make room for the new entry as if the old one stayed.
            self.discard(key)
            self._entries[key] = entry

    def discard(self, key: str) -> None:
        self._entries.pop(key, None)
