"""Hands a stream of items to workers, a bounded stretch at a time, and gives the results in the items' order."""

import logging
import pickle
import uuid
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Generic, NamedTuple

from quinductor_core.batch.workers.job import Item, Job, Reply, Result
from quinductor_core.errors import QuinductorError

# A parcel is under a second's work. An item counts for at least LEAST_CHARACTERS, so that empty ones fill it too.
PARCEL_CHARACTERS, LEAST_CHARACTERS = 6_000, 100
# How far each worker may run ahead of a slow item.
PARCELS_AHEAD, CHARACTERS_AHEAD = 32, 1_000_000
TRIES_ALONE = 2

log = logging.getLogger(__name__)

Awaited = Callable[[], bytes]
"""Waits for what `perform` gives, as often as it is called."""


class DiedError(Exception):
    """A worker died at its task. The message says how."""


class Workers(ABC):
    """Processes that call `perform`, here or on a cluster."""

    @abstractmethod
    def count(self) -> int:
        """Say how many there are now, and at least 1."""

    @abstractmethod
    def submit(self, job: bytes, items: bytes) -> Awaited:
        """Have one of them call `perform`. Waiting for it raises DiedError if it dies."""

    @abstractmethod
    def close(self) -> None:
        """Drop the unfinished tasks, and let the workers go."""


class _Parcel(NamedTuple, Generic[Item]):
    items: list[Item]
    characters: int
    awaited: Awaited


def _has_died(awaited: Awaited) -> bool:
    try:
        awaited()
    except DiedError:
        return True
    return False


class _Dispatch(Generic[Item, Result]):
    def __init__(self, workers: Workers, job: Job[Item, Result]) -> None:
        # The mark keeps a cluster's worker from using models that it loaded for an earlier run.
        self._workers, self._job, self._packed = workers, job, pickle.dumps((job, uuid.uuid4().hex))
        self._pending: deque[_Parcel[Item]] = deque()
        self._characters = 0

    def _submit(self, items: list[Item]) -> Awaited:
        return self._workers.submit(self._packed, pickle.dumps(items))

    def _send(self, items: list[Item], characters: int) -> None:
        self._pending.append(_Parcel(items, characters, self._submit(items)))
        self._characters += characters

    def _is_full(self) -> bool:
        count, parcels = self._workers.count(), len(self._pending)
        return parcels >= count * PARCELS_AHEAD or (parcels > count and self._characters > count * CHARACTERS_AHEAD)

    def _unpacked(self, items: list[Item], packed: bytes) -> Iterator[tuple[Item, Result]]:
        reply: Reply = pickle.loads(packed)
        for item, (warnings, result) in zip(items, reply.results, strict=False):
            for warning in warnings:
                log.warning("%s", warning)
            yield item, result
        if reply.error:
            raise reply.error

    def _alone(self, item: Item) -> Iterator[tuple[Item, Result]]:
        for _ in range(TRIES_ALONE):
            try:
                return self._unpacked([item], self._submit([item])())
            except DiedError as death:
                reason = str(death)
        try:
            self._submit([self._job.blank()])()
        except DiedError as death:
            raise QuinductorError(
                f"The workers die before they are given any text ({death}). "
                "Use fewer workers, give each more memory, or choose another parser."
            ) from None
        return iter([(item, self._job.lost(item, reason))])

    def _receive(self) -> Iterator[tuple[Item, Result]]:
        parcel = self._pending.popleft()
        self._characters -= parcel.characters
        try:
            packed = parcel.awaited()
        except DiedError as death:
            log.warning("A worker died (%s). Its work is done again.", death)
        else:
            yield from self._unpacked(parcel.items, packed)
            return
        # With nothing else running, an item is not blamed for its neighbour's fault or for the memory that it takes.
        lost = [place for place, other in enumerate(self._pending) if _has_died(other.awaited)]
        for item in parcel.items:
            yield from self._alone(item)
        # One death may take all of a pool's tasks with it.
        for place in lost:
            other = self._pending[place]
            self._pending[place] = other._replace(awaited=self._submit(other.items))

    def results(self, items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
        gathered: list[Item] = []
        characters = 0
        for item in items:
            gathered.append(item)
            characters += max(LEAST_CHARACTERS, self._job.characters(item))
            if characters >= PARCEL_CHARACTERS:
                self._send(gathered, characters)
                gathered, characters = [], 0
                while self._is_full():
                    yield from self._receive()
        if gathered:
            self._send(gathered, characters)
        while self._pending:
            yield from self._receive()


def in_order(workers: Workers, job: Job[Item, Result], items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
    """Give each item with its result. The workers' warnings are logged here, in the same order."""
    return _Dispatch(workers, job).results(items)
