"""QTI 1.2, packaged as Canvas imports it."""

from dataclasses import replace
from typing import BinaryIO

from quinductor_core.exporters.entries import Entry, Form, as_matching, entries, note, places, stable_name, title_of
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.markup import passage_html, rendered, write_zip
from quinductor_core.exporters.moodle import ESSAYS

# Canvas's editor cuts a longer short answer, and its fields hold 16,384 characters.
LONGEST_WORDING = 80
LONGEST_FIELD = 16_000
_TYPES = {
    Form.CHOICE: "multiple_choice",
    Form.TRUTH: "true_false",
    Form.TYPED: "short_answer",
    Form.NUMBER: "numerical",
    Form.OPEN: "essay",
    Form.MATCHING: "matching",
}
_GAP_TYPES = {Form.CHOICE: "multiple_dropdowns", Form.TYPED: "fill_in_multiple_blanks"}
_NOTES = {
    Form.ORDERING: "Canvas has no ordering type, so {items} became matching.",
    Form.TRUTH: "Canvas's true-or-false type needs the English words, so {items} became multiple choice.",
    Form.TYPED: f"Canvas cuts a short answer at {LONGEST_WORDING} characters, so {{items}} kept only shorter wordings.",
}


def _type(item: Entry) -> str:
    return (_GAP_TYPES.get(item.form) if item.gap else None) or _TYPES[item.form]


def _held(item: Entry) -> Entry:
    """Give an item as Canvas can hold it."""
    if item.form == Form.ORDERING:
        return as_matching(item)
    if item.form == Form.TRUTH and [one.lower() for one in item.options] != ["true", "false"]:
        return replace(item, form=Form.CHOICE)
    if item.form == Form.TYPED:
        return replace(item, wordings=[one for one in item.wordings if len(one) <= LONGEST_WORDING])
    return item


def _passages(quiz: Quiz) -> list[str]:
    """Give the passage in as few fields as hold it."""
    fields: list[str] = []
    for html in passage_html(quiz, LONGEST_FIELD):
        if fields and len(fields[-1]) + len(html) <= LONGEST_FIELD:
            fields[-1] += html
        else:
            fields.append(html)
    return fields


class Qti(CoreExporter):
    """A zip of a manifest and one assessment."""

    extensions = (".zip",)
    media_type = "application/zip"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write the same bytes for the same quiz."""
        wanted, title = entries(quiz), title_of(quiz)
        items = list(map(_held, wanted))
        changed = [one for one, held in zip(wanted, items, strict=True) if one != held]
        note(quiz, places(wanted, Form.OPEN), ESSAYS)
        for form, sentence in _NOTES.items():
            note(quiz, places(changed, form), sentence)
        name = f"quiz_{stable_name(title, [item.key for item in items])}"
        layouts = {
            "imsmanifest.xml": "qti-manifest.xml",
            f"{name}/{name}.xml": "qti-assessment.xml",
            f"{name}/assessment_meta.xml": "qti-settings.xml",
        }
        values = {"name": name, "title": title, "items": items, "passages": _passages(quiz), "type_of": _type}
        write_zip(stream, {path: rendered(layout, **values) for path, layout in layouts.items()})
