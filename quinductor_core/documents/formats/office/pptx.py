"""PowerPoint files."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import BinaryIO
from xml.etree.ElementTree import Element

from quinductor_core.documents.building import Builder, Run
from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.office.archive import Archive, Link, opened_archive
from quinductor_core.documents.formats.office.content import Content, StyledText, add_items, as_notes
from quinductor_core.documents.formats.office.slide_text import is_on, slide_paragraphs, slide_rows
from quinductor_core.documents.page_ranges import PagedReader, PageRanges
from quinductor_core.errors import QuinductorError

_SLIDE_TEXT = re.compile(rb">([^<>]++)</a:t>")
_TITLES = ("title", "ctrTitle")
_SLIDE_FURNITURE = ("dt", "ftr", "hdr", "sldNum", "sldImg")


def _shapes(holder: Element) -> Iterator[Element]:
    """Give the shapes that show, in the order in which a screen reader takes them."""
    for shape in holder:
        if is_on(shape.find("*/cNvPr"), "hidden"):
            continue
        if shape.tag in ("sp", "graphicFrame"):
            yield shape
        elif shape.tag in ("cSld", "spTree", "grpSp", "AlternateContent", "Choice"):
            yield from _shapes(shape)


def _placeholder(shape: Element) -> tuple[str, str]:
    """Give the type and the index of the place that a shape takes in its layout, or nothing."""
    place = shape.find("*/nvPr/ph")
    return ("", "") if place is None else (place.get("type", "body"), place.get("idx", "0"))


def _is_parked(shape: Element, size: Element | None) -> bool:
    """Tell whether a shape lies wholly beside the slide, where no audience sees it."""
    corner, extent = shape.find("*/xfrm/off"), shape.find("*/xfrm/ext")
    if size is None or corner is None or extent is None:
        return False
    spans = ((int(corner.get(at, "0")), int(extent.get(f"c{at}", "0")), int(size.get(f"c{at}", "0"))) for at in "xy")
    return any(start + length < 0 or start > room > 0 for start, length, room in spans)


class _Show:
    """Reads a file's slides."""

    def __init__(self, archive: Archive, size: Element | None) -> None:
        self._archive, self._size = archive, size
        self._template = lru_cache(32)(self._part)

    def _part(self, name: str | None) -> tuple[Element, dict[str, Link]]:
        return (self._archive.root(name).tree(), self._archive.links(name)) if name else (Element("none"), {})

    def _inherited(self, shape: Element, layout: Element, master: Element) -> list[Element]:
        kind, index = _placeholder(shape)
        if not kind:
            return []
        family = "title" if kind in _TITLES else "body"
        models = [one for one in _shapes(layout) if _placeholder(one)[1] == index]
        models += [one for one in _shapes(master) if _placeholder(one)[0] == family]
        lists = [styles for model in models for styles in model.iterfind("txBody/lstStyle")]
        return lists + master.findall(f"txStyles/{family}Style")

    def _frame(self, frame: Element, links: dict[str, Link]) -> Iterator[Content]:
        """Give a table's rows, or the texts of a SmartArt diagram."""
        for table in frame.iter("tbl"):
            yield from slide_rows(table)
        for diagram in frame.iter("relIds"):
            if (link := links.get(diagram.get("dm", ""))) and link.target in self._archive:
                for body in self._part(link.target)[0].iterfind("ptLst/pt/t"):
                    yield from slide_paragraphs(body)

    def slide(self, name: str) -> Iterator[Content]:
        """Give a slide's title, its other text, and then its speaker's notes."""
        slide, links = self._part(name)
        if slide.get("show") in ("0", "false"):
            return
        layout, layout_links = self._template(self._archive.linked(links, "slideLayout"))
        master, _ = self._template(self._archive.linked(layout_links, "slideMaster"))
        for tree in slide.iterfind("cSld/spTree"):
            tree[:] = [shape for shape in tree if not _is_parked(shape, self._size)]
        for shape in sorted(_shapes(slide), key=lambda shape: _placeholder(shape)[0] not in _TITLES):
            kind, lists = _placeholder(shape)[0], self._inherited(shape, layout, master)
            paragraphs = [one for body in shape.iterfind("txBody") for one in slide_paragraphs(body, lists)]
            if kind in _TITLES:
                opens_part = kind == "ctrTitle" or layout.get("type") in ("title", "secHead")
                runs = [run for one in paragraphs for run in (Run(" "), *one.runs)]
                runs = [run._replace(text=run.text.replace("\v", " ")) for run in runs]
                yield StyledText("heading", 1 if opens_part else 2, runs)
            elif kind not in _SLIDE_FURNITURE:
                yield from paragraphs
                yield from self._frame(shape, links)
        for shape in _shapes(self._part(self._archive.linked(links, "notesSlide"))[0]):
            if _placeholder(shape)[0] not in _SLIDE_FURNITURE:
                yield from as_notes(one for body in shape.iterfind("txBody") for one in slide_paragraphs(body))


class PptxReader(PagedReader):
    """Reads each slide as a page, with its speaker's notes. Hidden slides, footers and comments are left out."""

    def read_pages(self, stream: BinaryIO, source: str, pages: PageRanges) -> Document:
        """Read the given slides, and no others."""
        builder = Builder(source)
        with opened_archive(stream, source, "a PowerPoint file", ".pptx") as archive:
            links = archive.links(main := archive.main_part("ppt/presentation.xml"))
            outline = archive.root(main).tree()
            slides = [links[entry.attrib["id"]].target for entry in outline.iterfind("sldIdLst/sldId")]
            numbers, show = pages.among(len(slides), source, "slide"), _Show(archive, outline.find("sldSz"))
            archive.check_text([slides[number - 1] for number in numbers], _SLIDE_TEXT)
            for number in numbers:
                builder.turn_to(number)
                add_items(show.slide(slides[number - 1]), builder)
        builder.turn_to(len(slides))
        if not (document := builder.document()).blocks:
            raise QuinductorError(
                f"{source} has no text on the slides that were read. If they are pictures, save them as a PDF "
                "and run that through text recognition (OCR), for instance with OCRmyPDF."
            )
        return document
