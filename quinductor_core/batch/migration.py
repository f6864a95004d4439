"""Takes a run's record from format 1 to format 2."""

import logging
from collections.abc import Collection, Iterator
from itertools import chain

from quinductor_core.batch.carried import LATER_ENDINGS, Carried, is_read_as_before, source_file
from quinductor_core.batch.jobs import FailedDocument, Input
from quinductor_core.batch.record import Record, followed_by

log = logging.getLogger(__name__)


class _Replay:
    """The fingerprint of the documents that format 1 would have met, and whether they are sure to read as they did."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = set(names)
        self.fingerprint, self.documents, self.unreadable, self.as_before = "", 0, 0, True

    def add(self, item: Input, has_records: bool) -> None:
        if isinstance(item, FailedDocument):
            self.unreadable += 1
        else:
            file = source_file(item.source or "-")
            if file.lower().removesuffix(".gz").endswith(LATER_ENDINGS) and not (has_records or file in self._names):
                return
            self.as_before = self.as_before and is_read_as_before(file)
        self.fingerprint, self.documents = followed_by(self.fingerprint, item), self.documents + 1


def migrated(
    old: Record, unreadable: int, carried: Carried, inputs: Iterator[Input], names: Collection[str]
) -> tuple[Record, Iterator[Input]] | None:
    """Give the new record and the documents that are left to do, or None if the user has changed the input.

    `unreadable` counts the old run's failures that were a reader's, and `names` are the sources as they were typed.
    """
    replay, whole, done, count = _Replay(names), "", "", 0
    for place, item in enumerate(inputs, 1):
        whole = followed_by(whole, item)
        if (place, whole) == (old.documents, old.input):
            return old.model_copy(update={"format": 2}), inputs
        if has_records := carried.takes(item):
            done, count = followed_by(done, item), count + 1
        if replay.documents < old.documents:
            replay.add(item, has_records)
        if replay.documents == old.documents and not carried.missing:
            break
    proven = replay.fingerprint == old.input
    if carried.missing or (not proven and replay.as_before and replay.unreadable == unreadable):
        return None
    if not proven:
        log.warning("Some files are read otherwise than when this run began. The questions that they gave are kept.")
    redone = dict.fromkeys(("without_questions", "failures", "failure_bytes"), 0)
    kept = {"format": 2, "finished": False, "input": done, "documents": count, "carried_questions": old.questions}
    return old.model_copy(update=kept | redone), chain(carried.others(), inputs)
