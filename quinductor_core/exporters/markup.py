"""Text as HTML that a learning platform shows as it stands, and the layouts of the formats."""

import re
from collections.abc import Mapping
from html import escape
from pathlib import Path
from typing import BinaryIO

from quinductor_core.exporters.entries import Entry, Form, direction_in
from quinductor_core.exporters.exporter import Quiz
from quinductor_core.exporters.passage import paragraphs
from quinductor_core.items.pair import BLANK

# What opens a formula, a sound, a cloze, a file's address or a blank, such as \( $$ [sound: {mlang @@ and _____.
_TRIGGER = re.compile(r"[\\\[{`]|([$@_])(?=\1)")
_PLAIN = re.compile(r"[\w\s,'’?!]*\.?")
_INDENT = re.compile(r"(?m)^ +")


def split(text: str) -> str:
    """Give HTML in which a tag splits each trigger of a filter."""
    return _TRIGGER.sub(r"<span>\g<0></span>", escape(text, quote=False)).replace("\n", "<br>")


def _unlinked(html: str, text: str, direction: str) -> str:
    """Put HTML in `nolink`, which stops Moodle's links and smileys, unless its text is too plain for any."""
    if direction == "ltr" and _PLAIN.fullmatch(text):
        return html
    return f'<span class="nolink" dir="{escape(direction)}">{html}</span>'


def inert(text: str, item: Entry) -> str:
    """Give HTML that no filter acts on."""
    return _unlinked(split(text), text, item.direction)


def paragraph(text: str, item: Entry) -> str:
    """Give inert HTML that is aligned as its language is, or nothing for no text."""
    return text and f'<p dir="{escape(item.direction)}">{inert(text, item)}</p>'


def around_gap(item: Entry) -> tuple[str, str]:
    """Give the HTML of a gap's paragraph, before and after its blank."""
    before, after = (text and inert(text, item) for text in item.gap or ("", ""))
    return f'<p dir="{escape(item.direction)}">{before}', f"{after}</p>"


def asking(item: Entry, blank: str = BLANK) -> str:
    """Give an item's question as a paragraph. A gap gets the markup `blank`."""
    return blank.join(around_gap(item)) if item.gap else paragraph(item.question, item)


def feedback(item: Entry) -> str:
    """Give what is shown after a reply: the sentence, and before it the answer if the platform cannot mark that."""
    return (paragraph(item.answer, item) if item.form == Form.OPEN else "") + paragraph(item.sentence, item)


def _pieces(text: str, is_heading: bool, direction: str, longest: int | None) -> list[str]:
    html = _unlinked(split(_INDENT.sub(lambda found: "\xa0" * len(found[0]), text)), text, direction)
    html = f'<p dir="{escape(direction)}">{f"<strong>{html}</strong>" if is_heading else html}</p>'
    if longest is None or len(html) <= longest:
        return [html]
    cut = text.rfind(" ", len(text) // 4, len(text) // 2) + 1 or len(text) // 2
    return [piece for half in (text[:cut], text[cut:]) for piece in _pieces(half, is_heading, direction, longest)]


def passage_html(quiz: Quiz, longest: int | None = None) -> list[str]:
    """Give each paragraph of the passage as inert HTML. One that would pass the `longest` length is split."""
    found = paragraphs(quiz.passage)
    return [piece for one in found for piece in _pieces(*one, direction_in(quiz, one.text), longest)]


def coded(text: str, signs: str) -> str:
    """Give a text with character references for HTML's own signs, and for some that a format reserves."""
    return re.sub(f"[&<>{re.escape(signs)}]", lambda found: f"&#{ord(found[0])};", text)


def rendered(layout: str, **values: object) -> bytes:
    """Fill in one of this folder's layouts. Every value is escaped, so HTML can stand inside XML."""
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    source = Path(__file__).with_name(layout).read_text(encoding="utf-8")
    helpers = {"inert": inert, "paragraph": paragraph, "asking": asking, "feedback": feedback}
    return environment.from_string(source).render(**helpers, **values).encode()


def write_zip(stream: BinaryIO, files: Mapping[str, bytes]) -> None:
    """Write an archive that has the same bytes for the same files."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    with ZipFile(stream, "w") as archive:
        for path, content in files.items():
            archive.writestr(ZipInfo(path), content, ZIP_DEFLATED)
