"""Text as HTML that a learning platform shows as it stands, and the layouts of the formats."""

import re
from html import escape
from pathlib import Path

from quinductor_core.exporters.entries import Entry

# What opens a formula, a sound, a cloze, a file's address or a blank, such as \( $$ [sound: {mlang @@ and _____.
_TRIGGER = re.compile(r"[\\\[{`]|([$@_])(?=\1)")
_PLAIN = re.compile(r"[\w\s,'’?!]*\.?")


def inert(text: str, item: Entry) -> str:
    """Give HTML that no filter acts on. A tag splits each trigger, and `nolink` stops Moodle's links and smileys."""
    split = _TRIGGER.sub(r"<span>\g<0></span>", escape(text, quote=False)).replace("\n", "<br>")
    if item.direction == "ltr" and _PLAIN.fullmatch(text):
        return split
    return f'<span class="nolink" dir="{escape(item.direction)}">{split}</span>'


def paragraph(text: str, item: Entry) -> str:
    """Give inert HTML that is aligned as its language is, or nothing for no text."""
    return text and f'<p dir="{escape(item.direction)}">{inert(text, item)}</p>'


def rendered(layout: str, **values: object) -> bytes:
    """Fill in one of this folder's layouts. Every value is escaped, so HTML can stand inside XML."""
    from jinja2 import Environment, StrictUndefined

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    source = Path(__file__).with_name(layout).read_text(encoding="utf-8")
    return environment.from_string(source).render(inert=inert, paragraph=paragraph, **values).encode()
