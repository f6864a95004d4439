"""GIFT, Moodle's text format."""

import re
from dataclasses import replace
from typing import BinaryIO

from quinductor_core.exporters.entries import Entry, Form, as_matching, entries, note, places
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.markup import around_gap, feedback, inert, paragraph, passage_html, split
from quinductor_core.exporters.moodle import ESSAYS, category, menu_text, passage_name, pattern

_RESERVED = re.compile(r"[\\:#={}~]")
# In a short answer an arrow makes a matching question, and &&058; and the like are the importer's own. A tag or a TeX
# command makes Moodle take the file for another type, and refuse it. None of them has an escape.
_UNHELD = re.compile(r"->|&&\d{3}|<[A-Za-z!?]|\\[A-Za-z]")


def _escaped(text: str) -> str:
    return _RESERVED.sub(r"\\\g<0>", text)


def _name(text: str) -> str:
    return f"::{_escaped(re.sub('&(?=&[0-9]{3})', '＆', text))} ::[html]"


def _held(item: Entry) -> Entry:
    """Give an item as GIFT can hold it. Moodle does not undo the escapes in an ordering item's lines."""
    if item.form == Form.ORDERING and any(_RESERVED.search(one) or one.startswith("//") for one in item.options):
        return as_matching(item)
    if item.form != Form.TYPED:
        return item
    if _UNHELD.search(item.answer):
        return replace(item, form=Form.OPEN)
    return replace(item, wordings=[one for one in item.wordings if not _UNHELD.search(one)])


def _answers(item: Entry) -> list[str]:
    if item.form == Form.CHOICE:
        return [f"{'=' if one == item.answer else '~'}{_escaped(inert(one, item))}" for one in item.options]
    if item.form == Form.TRUTH:
        return ["TRUE" if item.answer == item.options[0] else "FALSE"]
    if item.form == Form.NUMBER:
        return [f"#{item.number}:0"]
    if item.form == Form.MATCHING:
        return [f"={_escaped(inert(one.text, item))} -> {_escaped(menu_text(one.match))}" for one in item.parts]
    if item.form == Form.ORDERING:
        return [f">{len(item.parts)} ALL VERTICAL ABSOLUTE_POSITION SHOW none", *(split(p.text) for p in item.parts)]
    if item.form == Form.TYPED:
        return [f"=%100%{'[plain]' * one.startswith(('[', '%'))}{_escaped(pattern(one))}" for one in item.wordings]
    return []


def _question(item: Entry) -> str:
    said = feedback(item)
    lines = "".join(f"\t{line}\n" for line in [*_answers(item), *[f"####{_escaped(said)}"] * bool(said)])
    before, after = around_gap(item) if item.gap else (f"{paragraph(item.question, item)} ", "")
    return f"{_name(item.name)}{_escaped(before)}{{\n{lines}}}{_escaped(after)}\n"


class Gift(CoreExporter):
    """A question bank's category as text."""

    extensions = (".gift", ".gift.txt")
    media_type = "text/plain; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write a category, the passage, and the questions, each with its sentence as feedback."""
        wanted = entries(quiz)
        items = list(map(_held, wanted))
        note(quiz, places(wanted, Form.OPEN), ESSAYS)
        changed = [one for one, held in zip(wanted, items, strict=True) if one != held]
        remedy = "--format moodle keeps them."
        note(
            quiz,
            places(changed, Form.ORDERING),
            f"GIFT cannot order some signs, so {{items}} became matching. {remedy}",
        )
        note(
            quiz,
            places(changed, Form.TYPED),
            "GIFT has no escape for an arrow, a tag or a TeX command in a short answer, so {items} became an essay "
            f"or lost a wording. {remedy}",
        )
        passage = "".join(passage_html(quiz))
        description = [f"{_name(passage_name(quiz))}{_escaped(passage)}\n"] if passage else []
        stream.write("\n".join([f"$CATEGORY: {category(quiz)}\n", *description, *map(_question, items)]).encode())
