"""Moodle's two formats: GIFT and Moodle XML."""

import re
from html import escape
from typing import BinaryIO

from quinductor_core.exporters.entries import Entry, entries, title_of
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.markup import inert, paragraph, rendered


def _category(quiz: Quiz) -> str:
    """Name the question bank's category. A single slash would nest it."""
    return escape(title_of(quiz), quote=False).replace("\\", "/").strip("/").replace("/", "//") or "Quiz"


def _pattern(answer: str) -> str:
    """Give the short answer that matches only this text, since Moodle reads a star as a wildcard."""
    return answer.replace("*", r"\*")


def _escaped(text: str) -> str:
    return re.sub(r"[\\:#={}~]", r"\\\g<0>", text)


def _short_answer(answer: str) -> str:
    # An arrow makes a matching question, and Moodle's importer uses &&058; and the like itself. Neither has an
    # escape, so a wildcard splits them: it also matches nothing.
    pattern = re.sub(r"-(?=>)|&(?=&\d{3})", r"\g<0>*", _pattern(answer))
    return f"=%100%{'[plain]' * pattern.startswith(('[', '%'))}{_escaped(pattern)}"


def _gift_question(item: Entry) -> str:
    choices = [f"{'=' if one == item.answer else '~'}{_escaped(inert(one, item))}" for one in item.options]
    feedback = [f"####{_escaped(paragraph(item.sentence, item))}"] if item.sentence else []
    lines = "".join(f"\t{line}\n" for line in [*(choices or [_short_answer(item.answer)]), *feedback])
    name = _escaped(escape(item.name, quote=False))
    return f"::{name} ::[html]{_escaped(paragraph(item.question, item))} {{\n{lines}}}\n"


class Gift(CoreExporter):
    """Moodle's text format."""

    extensions = (".gift",)
    media_type = "text/plain; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write a category and its questions, each with its sentence as feedback."""
        stream.write("\n".join([f"$CATEGORY: {_category(quiz)}\n", *map(_gift_question, entries(quiz))]).encode())


class MoodleXml(CoreExporter):
    """Moodle's own format."""

    extensions = (".xml",)
    media_type = "application/xml"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write a category and its questions, each with its sentence as feedback."""
        stream.write(rendered("moodle.xml", category=_category(quiz), items=entries(quiz), pattern=_pattern))
