"""A deck for Anki."""

import re
import time
from contextlib import closing
from itertools import count
from typing import BinaryIO

from quinductor_core.exporters.entries import Entry, entries, stable_name, title_of
from quinductor_core.exporters.exporter import CoreExporter, Quiz
from quinductor_core.exporters.markup import inert, paragraph

# Anki updates a note only while its note type keeps this id and these fields.
NOTE_TYPE = 1_742_906_311
FIELDS = ("Question", "Answer", "Options", "Sentence")
CARD = {
    "name": "Question",
    "qfmt": "{{Question}}{{Options}}",
    "afmt": '{{FrontSide}}<hr id="answer"><b>{{Answer}}</b><small>{{Sentence}}</small>',
}
STYLE = ".card { font: 20px/1.4 sans-serif; text-align: start; max-width: 36em; margin: 1em auto; padding: 0 1em }"


def _fields(item: Entry) -> list[str]:
    listed = "".join(f"<li>{inert(option, item)}</li>" for option in item.options)
    options = listed and f'<ol type="A" dir="{item.direction}">{listed}</ol>'
    return [paragraph(item.question, item), paragraph(item.answer, item), options, paragraph(item.sentence, item)]


class Anki(CoreExporter):
    """A package of one deck, with a card for each pair."""

    extensions = (".apkg",)
    media_type = "application/apkg"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write notes that a later import updates: they keep their ids, and bear the time of writing."""
        import sqlite3
        from zipfile import ZIP_DEFLATED, ZipFile

        import genanki

        model = genanki.Model(NOTE_TYPE, "Quinductor", [{"name": name} for name in FIELDS], [dict(CARD)], STYLE)
        # Two colons would nest the deck.
        name = re.sub("::+", ":", title_of(quiz))
        deck = genanki.Deck(2**30 + int(stable_name(name), 16) % 2**30, name)
        for place, item in enumerate(entries(quiz)):
            deck.add_note(genanki.Note(model, _fields(item), guid=item.key, due=place))
        now = time.time()
        # genanki's own write_to_file leaves a copy of the deck in the temporary folder.
        with closing(sqlite3.connect(":memory:")) as database, ZipFile(stream, "w", ZIP_DEFLATED) as archive:
            genanki.Package(deck).write_to_db(database.cursor(), now, count(int(now * 1000)))
            database.commit()
            archive.writestr("collection.anki2", database.serialize())
            archive.writestr("media", "{}")
