"""Which lines are copies of one request. Every command asks here.

Copies have one id, and their times and counts agree wherever both have them. A line with no id is
matched by its time and counts alone, which is evidence enough only among one run's files.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from itertools import chain, compress
from operator import and_
from typing import Any, Generic, NamedTuple, TypeVar

from aw_contract.contract.spellings import in_session_spelling, request_keys
from aw_contract.times import request_ms
from aw_contract.values import Json, as_count, as_object, as_text

Item = TypeVar("Item")
_Values = tuple[Any, ...]
_Known = tuple[bool, ...]
"""Which of an identity's values are known."""


class Counts(NamedTuple):
    """A request's four token counts. None is unknown."""

    input_tokens: int | None
    output_tokens: int | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None

    @property
    def cached_tokens(self) -> int:
        """Those read from the cache and those written to it, as far as they are known."""
        return (self.cache_read_tokens or 0) + (self.cache_write_tokens or 0)


NO_COUNTS = Counts(None, None, None, None)


class Identity(NamedTuple):
    """What the copies of a request share. None is unknown, and agrees with any value."""

    id: str | None
    time: int | None
    """In epoch milliseconds, so that its spelling makes no difference."""
    counts: Counts

    @property
    def is_complete(self) -> bool:
        return not (self.id is None or self.time is None or None in self.counts)

    def agrees_with(self, other: Identity) -> bool:
        pairs = zip(_values(self), _values(other), strict=True)
        return all(a is None or b is None or a == b for a, b in pairs)

    def filled_from(self, other: Identity) -> Identity:
        pairs = zip(_values(self), _values(other), strict=True)
        request_id, time, *counts = (b if a is None else a for a, b in pairs)
        return Identity(request_id, time, Counts(*counts))


def identity_of(request_id: Any, timestamp: Any, counts: Iterable[Any]) -> Identity:
    """The identity of a line with these values. One that cannot be read is taken as absent."""
    return Identity(as_text(request_id), request_ms(timestamp), Counts._make(map(as_count, counts)))


def identity_in(fields: Json, timestamp: Any) -> Identity:
    """The identity of a record or of an event's payload, in any spelling."""
    data, keys = in_session_spelling(fields), request_keys().in_payload
    usage = as_object(data.get("usage"))
    return identity_of(data.get(keys.id), timestamp, map(usage.get, keys.counts))


class Matcher(Generic[Item]):
    """Keeps items under identities, and finds those of a line's copies without a search."""

    def __init__(self, *, needs_id: bool) -> None:
        self._needs_id = needs_id
        self._kept: defaultdict[_Known, list[tuple[_Values, Item]]] = defaultdict(list)
        # A line is compared on the values that both sides know, so each such set has an index.
        self._indexes: defaultdict[_Known, dict[_Known, dict[_Values, deque[Item]]]]
        self._indexes = defaultdict(dict)
        self._taken: set[int] = set()

    def add(self, identity: Identity, item: Item) -> None:
        values = _values(identity)
        known = _known(values)
        self._kept[known].append((values, item))
        for shared, index in self._indexes[known].items():
            index.setdefault((*compress(values, shared),), deque()).append(item)

    def find(self, identity: Identity) -> Iterator[Item]:
        return chain.from_iterable(self._queues(identity))

    def take(self, identity: Identity) -> Item | None:
        """The first copy that has not been taken yet. This pairs two files' lines off."""
        for queue in self._queues(identity):
            while queue:
                if id(item := queue.popleft()) not in self._taken:
                    self._taken.add(id(item))
                    return item
        return None

    def _queues(self, identity: Identity) -> Iterator[deque[Item]]:
        values = _values(identity)
        own = _known(values)
        for known in sorted(self._kept, reverse=True):
            has_id, *has_others = shared = (*map(and_, own, known),)
            is_comparable = has_id or (any(has_others) and not self._needs_id)
            if is_comparable and (
                queue := self._index(known, shared).get((*compress(values, shared),))
            ):
                yield queue

    def _index(self, known: _Known, shared: _Known) -> dict[_Values, deque[Item]]:
        if shared not in self._indexes[known]:
            index = self._indexes[known][shared] = {}
            for values, item in self._kept[known]:
                index.setdefault((*compress(values, shared),), deque()).append(item)
        return self._indexes[known][shared]


def _values(identity: Identity) -> _Values:
    return identity.id, identity.time, *identity.counts


def _known(values: _Values) -> _Known:
    return tuple([value is not None for value in values])
