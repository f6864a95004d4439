"""Chooses where a job on documents runs."""

from collections.abc import Callable, Generator, Iterable
from contextlib import AbstractContextManager, closing
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from quinductor_core.batch.jobs import DocumentJob, FailedDocument, Input, Made, shown
from quinductor_core.batch.workers.ordering import Workers, in_order
from quinductor_core.parsing.text_parser import Progress

# Workers take longer to start than a shorter document takes to parse.
LONG_CHARACTERS = 40_000

Watch = Callable[[str], AbstractContextManager[Progress]]
Results = Generator[tuple[Input, Made | FailedDocument], None, None]


def _here(
    job: DocumentJob[Any, Made], inputs: Iterable[Input], watch: Watch, helpers: Workers | None = None
) -> Results[Made]:
    job.start()
    for item in inputs:
        with watch(shown(item.source)) as progress:
            result = job(item, progress, helpers)
        yield item, result


def results(
    job: DocumentJob[Any, Made],
    inputs: Iterable[Input],
    watch: Watch,
    *,
    scheduler: str | None = None,
    sheltered: bool = False,
) -> Results[Made]:
    """Give each input with its result, in order. Closing the generator lets the workers go.

    `watch` shows the progress of a document that is done in this process. A `sheltered` run parses nothing here,
    and so outlives a parser that crashes.
    """
    if scheduler is not None:
        from quinductor_core.batch.cluster import Cluster

        with closing(Cluster(scheduler)) as cluster:
            yield from in_order(cluster, replace(job, plan=job.plan.anchored()), inputs)
    elif job.plan.jobs == 1 and not sheltered:
        yield from _here(job, inputs, watch)
    else:
        from quinductor_core.batch.workers.processes import Processes

        rest = iter(inputs)
        first = list(islice(rest, 2))
        is_long = job.plan.jobs > 1 and sum(map(job.characters, first)) > LONG_CHARACTERS
        with closing(Processes(job.plan.jobs)) as workers:
            if len(first) < 2 and (is_long or not sheltered):
                yield from _here(job, first, watch, workers if is_long else None)
            else:
                yield from in_order(workers, job, chain(first, rest))
