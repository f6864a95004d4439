"""Joins the parts of a paragraph that a page's end, a column's end, a figure or a note has come between."""

from collections.abc import Collection, Iterator
from itertools import pairwise, product

from quinductor_core.documents.building import Builder, Run
from quinductor_core.documents.formats.pdf.passages import SIZE_CHANGE, LineGroup, opens_in_lower_case
from quinductor_core.documents.notation import UNREADABLE
from quinductor_core.trees.marks import SENTENCE_END

FARTHEST = 60
WIDE_LINE = 20


def _is_open(passage: LineGroup) -> bool:
    """Tell whether a passage stops in the middle of a sentence."""
    return passage.kind in ("prose", "list_item") and not SENTENCE_END.search(passage.last.text)


def _same_size(one: LineGroup, other: LineGroup) -> bool:
    return max(one.last.size, other.first.size) <= SIZE_CHANGE * min(one.last.size, other.first.size)


def _after_break(one: LineGroup, other: LineGroup) -> bool:
    """Tell whether a passage begins another page or column than the one in which `one` ends."""
    return other.page > one.page or (other.left >= one.right and other.first.baseline > one.last.baseline)


def _goes_on_in(earlier: LineGroup, passage: LineGroup, between: list[LineGroup], strict: bool) -> bool:
    """Tell whether an unfinished passage goes on in a later one."""
    size, broken = passage.first.size, _after_break(earlier, passage)
    wrapped = earlier.full and (earlier.count > 1 or earlier.right - earlier.left > WIDE_LINE * size)
    if opens_in_lower_case(passage.first):
        if strict or any(one.kind == "heading" or _is_running(one, passage) for one in between):
            return wrapped
        return earlier.full or broken or bool(between)
    apart = bool(between) or earlier.last.baseline - passage.first.baseline > 3.4 * size
    indented = passage.first.left - passage.last.left > 0.7 * size
    outdented = earlier.kind == "list_item" and 0.7 < (earlier.last.left - passage.left) / size < 4
    return wrapped and (broken or (apart and earlier.count > 1)) and not (indented or outdented)


def _is_running(one: LineGroup, text: LineGroup) -> bool:
    """Tell whether a passage is of a kind and a size to be in one flow with some text."""
    return one.kind not in ("note", "caption", "table") and _same_size(one, text)


def _sequels(passages: list[LineGroup], unread: Collection[int]) -> dict[LineGroup, LineGroup]:
    """Find the passage in which each unfinished one goes on."""
    sequels: dict[LineGroup, LineGroup] = {}
    joined: set[LineGroup] = set()
    # The surest signs choose first: a first word in lower case, after a line that is full.
    for (lower, strict), (at, passage) in product([(True, True), (True, False), (False, True)], enumerate(passages)):
        if passage.kind != "prose" or passage in joined or opens_in_lower_case(passage.first) != lower:
            continue
        for place in range(at - 1, max(-1, at - FARTHEST), -1):
            earlier = passages[place]
            if any(page in unread for page in range(earlier.page + 1, passage.page)):
                break
            if earlier.kind == "heading" and (not lower or place == at - 1):
                break
            if not _is_running(earlier, passage):
                continue
            if (
                _is_open(earlier)
                and earlier not in sequels
                and _goes_on_in(earlier, passage, passages[place + 1 : at], strict)
            ):
                sequels[earlier] = passage
                joined.add(passage)
                break
            # Only a first word in lower case shows that a box of other prose has come between.
            if not lower or passage.page - earlier.page > 1:
                break
    return sequels


def _whole_runs(parts: list[LineGroup], unread: Collection[int], edges: Collection[LineGroup]) -> Iterator[Run]:
    """Give a paragraph's runs. A sentence whose other half is on a page that was not read is marked as unreadable."""
    first, last = parts[0], parts[-1]
    if first in edges and first.page - 1 in unread and opens_in_lower_case(first.first):
        yield Run(UNREADABLE)
    yield from first.runs
    for before, part in pairwise(parts):
        yield Run("\f" * (part.page - before.page) or "\n")
        yield from part.runs
    if last in edges and last.page + 1 in unread and _is_open(last) and last.full:
        yield Run(UNREADABLE)


def add_passages(passages: list[LineGroup], unread: Collection[int], builder: Builder) -> None:
    """Add the blocks. What interrupts a paragraph comes before it or after it, so that it stays on its page."""
    sequels = _sequels(passages, unread)
    later = set(sequels.values())
    running = [passage for passage in passages if passage.kind in ("prose", "list_item")]
    edges = {*{one.page: one for one in running}.values(), *{one.page: one for one in reversed(running)}.values()}
    paragraphs = []
    for passage in passages:
        if passage not in later:
            parts = [passage]
            while parts[-1] in sequels:
                parts.append(sequels[parts[-1]])
            paragraphs.append(parts)
    for parts in sorted(paragraphs, key=lambda parts: (parts[0].page, parts[-1].page)):
        first = parts[0]
        builder.turn_to(first.page)
        if first.cells:
            builder.add_row([cell.runs for cell in first.cells], header=bool(first.level))
        else:
            builder.add(first.kind, _whole_runs(parts, unread, edges), first.level)
