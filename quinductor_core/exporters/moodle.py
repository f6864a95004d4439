"""Moodle XML, and what it shares with GIFT."""

import re
from html import escape
from typing import BinaryIO

from quinductor_core.exporters.entries import Entry, Form, entries, note, places, plain_name, title_of
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.markup import asking, passage_html, rendered

ESSAYS = "In {items} the answer is too long to type, so it is an essay, marked by hand. --choices 4 gives options."
_TYPES = {
    Form.CHOICE: "multichoice",
    Form.TRUTH: "truefalse",
    Form.TYPED: "shortanswer",
    Form.NUMBER: "numerical",
    Form.OPEN: "essay",
    Form.MATCHING: "matching",
    Form.ORDERING: "ordering",
}
_GAP_TYPES = {Form.CHOICE: "gapselect", Form.TYPED: "cloze", Form.NUMBER: "cloze"}


def category(quiz: Quiz) -> str:
    """Name the question bank's category. A single slash would nest it."""
    return plain_name(title_of(quiz)).strip("/").replace("/", "//") or "Quiz"


def passage_name(quiz: Quiz) -> str:
    """Name the passage so that it comes first in the question bank."""
    return f"{0:0{len(str(len(quiz.pairs)))}}. {plain_name(title_of(quiz))}"


def pattern(answer: str) -> str:
    """Give the short answer that matches only this text, since Moodle reads a star as a wildcard."""
    return answer.replace("*", r"\*")


def menu_text(text: str) -> str:
    """Give an option of a menu, from which Moodle strips tags."""
    return escape(text, quote=False)


def _type(item: Entry) -> str:
    return (_GAP_TYPES.get(item.form) if item.gap else None) or _TYPES[item.form]


def _in_cloze(wording: str) -> str:
    """Escape a wording for a cloze gap. Moodle decodes references there, and a bare ampersand hides what follows."""
    return re.sub(r"[&<>\\#{}~]", lambda found: f"&#{ord(found[0])};", pattern(wording))


def _question(item: Entry) -> str:
    if item.form == Form.CHOICE:
        return asking(item, f"[[{item.options.index(item.answer) + 1}]]")
    if item.form == Form.NUMBER:
        return asking(item, f"{{1:NUMERICAL:={item.number}:0}}")
    if item.form == Form.TYPED:
        return asking(item, f"{{1:SHORTANSWER:{'~'.join(f'={_in_cloze(one)}' for one in item.wordings)}}}")
    return asking(item)


class MoodleXml(CoreExporter):
    """Moodle's own format."""

    extensions = (".xml",)
    media_type = "application/xml"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write a category, the passage, and the questions, each with its sentence as feedback."""
        items = entries(quiz)
        note(quiz, places(items, Form.OPEN), ESSAYS)
        about = {"category": category(quiz), "name": passage_name(quiz), "passage": "".join(passage_html(quiz))}
        helpers = {"pattern": pattern, "menu_text": menu_text, "type_of": _type, "question": _question}
        stream.write(rendered("moodle.xml", items=items, **about, **helpers))
