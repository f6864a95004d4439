"""A deck for Anki."""

import re
import time
from collections.abc import Iterable
from contextlib import closing
from itertools import count
from typing import BinaryIO

from quinductor_core.exporters.entries import Entry, Form, entries, note, places, stable_name, title_of, words_for
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.markup import asking, inert, paragraph

# Anki updates a note only while its note type keeps this id and these fields.
NOTE_TYPE = 1_742_906_311
FIELDS = ("Question", "Answer", "Options", "Sentence")
CARD = {
    "name": "Question",
    "qfmt": "{{Question}}{{Options}}",
    "afmt": '{{FrontSide}}<hr id="answer"><b>{{Answer}}</b><small>{{Sentence}}</small>',
}
STYLE = ".card { font: 20px/1.4 sans-serif; text-align: start; max-width: 36em; margin: 1em auto; padding: 0 1em }"
CLOZE_TYPE = 1_742_906_312
CLOZE_FIELDS = ("Text", "Options", "Sentence")
CLOZE_CARD = {
    "name": "Cloze",
    "qfmt": "{{cloze:Text}}{{Options}}",
    "afmt": '{{cloze:Text}}{{Options}}<hr id="answer"><small>{{Sentence}}</small>',
}
CLOZE_STYLE = f"{STYLE} .cloze {{ font-weight: bold; color: #1a6fd4 }}"


def _listed(texts: Iterable[str], item: Entry, kind: str = "A") -> str:
    listed = "".join(f"<li>{inert(text, item)}</li>" for text in texts)
    return listed and f'<ol type="{kind}" dir="{item.direction}">{listed}</ol>'


def _below(item: Entry) -> str:
    """Give the small print of a card's back: the other wordings of an answer to recall, and the sentence."""
    others = "" if item.options else " / ".join(item.wordings[1:])
    return paragraph(others and f"{words_for(item.language)['also']}: {others}", item) + paragraph(item.sentence, item)


def _fields(item: Entry) -> list[str]:
    question, answer, options = asking(item), paragraph(item.answer, item), _listed(item.options, item)
    if item.form == Form.TRUTH:
        options = paragraph(words_for(item.language)["true_or_false"], item)
    elif item.form == Form.ORDERING:
        answer = _listed((part.text for part in item.parts), item, "1")
    return [question, answer, options, _below(item)]


def _hidden(text: str, item: Entry, card: int = 1) -> str:
    """Give a cloze. In it two colons would start a hint, and two braces would end it."""
    return f"{{{{c{card}::{inert(text, item).replace(':', '&#58;').replace('}', '&#125;')}}}}}"


def _cloze_fields(item: Entry) -> list[str]:
    if item.gap:
        return [asking(item, _hidden(item.answer, item)), _listed(item.options, item), _below(item)]
    lines = (f"{inert(one.text, item)} – {_hidden(one.match, item, card)}" for card, one in enumerate(item.parts, 1))
    return [f'{asking(item)}<p dir="{item.direction}">{"<br>".join(lines)}</p>', "", ""]


class Anki(CoreExporter):
    """A package of one deck, with a note for each pair. Gaps and matching items are cloze notes."""

    extensions = (".apkg",)
    media_type = "application/apkg"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write notes that a later import updates: they keep their ids, and bear the time of writing."""
        import sqlite3
        from zipfile import ZIP_DEFLATED, ZipFile

        import genanki

        model = genanki.Model(NOTE_TYPE, "Quinductor", [{"name": name} for name in FIELDS], [dict(CARD)], STYLE)
        fields = [{"name": name} for name in CLOZE_FIELDS]
        cloze = genanki.Model(
            CLOZE_TYPE, "Quinductor cloze", fields, [dict(CLOZE_CARD)], CLOZE_STYLE, model_type=genanki.Model.CLOZE
        )
        # Two colons would nest the deck.
        name = re.sub("::+", ":", title_of(quiz))
        deck = genanki.Deck(2**30 + int(stable_name(name), 16) % 2**30, name)
        items = entries(quiz)
        note(quiz, places(items, Form.MATCHING), "Anki has no matching, so {items} became a cloze card for each pair.")
        note(quiz, places(items, Form.ORDERING), "Anki has no ordering, so {items} became a card that lists the steps.")
        for due, item in enumerate(items):
            if item.gap or item.form == Form.MATCHING:
                # Anki skips a note whose id it knows under another note type.
                deck.add_note(genanki.Note(cloze, _cloze_fields(item), guid=stable_name(item.key, "cloze"), due=due))
            else:
                deck.add_note(genanki.Note(model, _fields(item), guid=item.key, due=due))
        now = time.time()
        # genanki's own write_to_file leaves a copy of the deck in the temporary folder.
        with closing(sqlite3.connect(":memory:")) as database, ZipFile(stream, "w", ZIP_DEFLATED) as archive:
            genanki.Package(deck).write_to_db(database.cursor(), now, count(int(now * 1000)))
            database.commit()
            archive.writestr("collection.anki2", database.serialize())
            archive.writestr("media", "{}")
