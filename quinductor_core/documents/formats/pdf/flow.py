"""Joins the parts of a paragraph that a page's end, a column's end, a figure or a note has come between."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from quinductor_core.documents.building import Builder, Run
from quinductor_core.documents.formats.pdf.passages import SIZE_CHANGE, Passage, opens_in_lower_case
from quinductor_core.documents.notation import UNREADABLE
from quinductor_core.documents.pages import SENTENCE_END

FARTHEST = 60


def _is_open(passage: Passage) -> bool:
    """Tell whether a passage stops in the middle of a sentence."""
    return passage.kind in ("prose", "list_item") and not SENTENCE_END.search(passage.last.text)


def _same_size(one: Passage, other: Passage) -> bool:
    return max(one.last.size, other.first.size) <= SIZE_CHANGE * min(one.last.size, other.first.size)


def _after_break(one: Passage, other: Passage) -> bool:
    """Tell whether a passage begins another page or column than the one in which `one` ends."""
    return other.page > one.page or (other.left >= one.right and other.first.baseline > one.last.baseline)


def _sequels(passages: list[Passage], unread: Collection[int]) -> dict[Passage, Passage]:
    """Find the passage in which each unfinished one goes on."""
    sequels: dict[Passage, Passage] = {}
    # A first word in lower case is the surer sign, so those passages choose first.
    for at, passage in sorted(enumerate(passages), key=lambda pair: not opens_in_lower_case(pair[1].first)):
        if passage.kind != "prose":
            continue
        lower = opens_in_lower_case(passage.first)
        for distance, earlier in enumerate(reversed(passages[max(0, at - FARTHEST) : at])):
            if any(page in unread for page in range(earlier.page + 1, passage.page)):
                break
            if earlier.kind in ("note", "caption", "table") or not _same_size(earlier, passage):
                if earlier.kind == "heading" and not lower:
                    break
                continue
            if _is_open(earlier) and earlier not in sequels:
                broken = _after_break(earlier, passage)
                apart = distance or earlier.last.baseline - passage.first.baseline > 3.4 * passage.first.size
                indented = passage.first.left - passage.last.left > 0.7 * passage.first.size
                if lower:
                    goes_on = earlier.full or (broken and not distance)
                else:
                    wrapped = earlier.count > 1 or (broken and earlier.right - earlier.left > 20 * earlier.last.size)
                    outdented = (
                        earlier.kind == "list_item"
                        and 0.7 < (earlier.last.left - passage.left) / passage.first.size < 4
                    )
                    goes_on = bool(earlier.full and wrapped and (broken or apart) and not (indented or outdented))
                if goes_on:
                    sequels[earlier] = passage
                    break
            # Only a first word in lower case shows that a box of other prose has come between.
            if not lower or passage.page - earlier.page > 1:
                break
    return sequels


def _whole_runs(parts: list[Passage], unread: Collection[int], edges: Collection[Passage]) -> Iterator[Run]:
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


def add_passages(passages: list[Passage], unread: Collection[int], builder: Builder) -> None:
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
