"""Finds the part of a document that lies under one heading."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from quinductor_core.documents.cleaning import cleaned
from quinductor_core.documents.conventions import Conventions, Cues
from quinductor_core.documents.document import Document, prose_of
from quinductor_core.documents.streams import check_length
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.plugins import registry

LISTED_HEADINGS = 40

log = logging.getLogger(__name__)


def _spelt(title: str) -> str:
    """Give a title without its case, accents, punctuation and spacing, which nobody types alike."""
    letters = (one for one in unicodedata.normalize("NFKD", title.casefold()) if not "\u0300" <= one <= "\u036f")
    return " ".join(re.findall(r"\d+(?:\.\d+)*|[^\d\s!-/:-@\[-`{-¿\u2000-\u206f、。]+", "".join(letters)))


def _matching(title: str, titles: Mapping[int, str]) -> list[int]:
    """Give the headings that are the title, or else those that begin with it, or else those that end with it."""
    wanted, spelt = _spelt(title), {start: _spelt(text) for start, text in titles.items()}
    for pattern in (re.escape(wanted), rf"{re.escape(wanted)} .*", rf"(?:\S+ )?[\divxl.]+ (?:\S )?{re.escape(wanted)}"):
        if found := [start for start, text in spelt.items() if re.fullmatch(pattern, text)]:
            return found
    return []


def _section(document: Document, title: str, seen: dict[str, None]) -> Document | None:
    check_length(len(prose_of(document).text), document.source or "The text")
    # The language is not known yet, so any installed language's word for a page counts.
    pages = tuple(word for pack in registry().languages() for word in pack.manifest.conventions.cues.pages)
    _, blocks, titles = cleaned(document, Conventions(cues=Cues(pages=pages)))
    seen.update(dict.fromkeys(list(titles.values())[: max(0, LISTED_HEADINGS + 1 - len(seen))]))
    starts, parts = set(_matching(title, titles)), []
    for place, heading in enumerate(blocks):
        if heading.kind == "heading" and heading.start in starts:
            later = range(place + 1, len(blocks))
            end = next((at for at in later if blocks[at].kind == "heading" and blocks[at].level <= heading.level), None)
            inside = blocks[place:end]
            parts.append((not any(one.kind == "prose" for one in inside), heading.start, inside[-1].end))
    if not parts:
        return None
    # A table of contents repeats each heading, with no prose under it.
    if len(full := [part for part in parts if not part[0]]) > 1:
        log.warning("%s has %d sections called '%s'. The first is used.", document.source, len(full), title)
    return replace(document, part=min(parts)[1:])


def in_section(outcomes: Iterable[Document | QuinductorError], title: str) -> Iterator[Document | QuinductorError]:
    """Give the documents that have a heading, each narrowed to what lies under it. If none has, give an error."""
    if not _spelt(title):
        raise UsageError("The section's title is empty. Give the words of a heading.")
    seen: dict[str, None] = {}
    found = read = False
    for outcome in outcomes:
        try:
            section = outcome if isinstance(outcome, QuinductorError) else _section(outcome, title, seen)
        except QuinductorError as error:
            section = error
        read |= not isinstance(section, QuinductorError)
        found |= isinstance(section, Document)
        if section is not None:
            yield section
    if read and not found:
        listed = "".join(f"\n  {one}" for one in list(seen)[:LISTED_HEADINGS]) + "\n  …" * (len(seen) > LISTED_HEADINGS)
        remedy = f"The headings are:{listed}" if seen else "No headings were found, so leave out the section."
        yield QuinductorError(f"There is no section '{title}'. {remedy}")
