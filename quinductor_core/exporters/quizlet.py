"""Text to paste into Quizlet's import box."""

from typing import BinaryIO

from quinductor_core.exporters.entries import Entry, Form, entries, note, places, words_for
from quinductor_core.exporters.exporter import CoreExporter, Quiz, one_line


def _cards(item: Entry) -> list[tuple[str, str]]:
    if item.form == Form.MATCHING:
        return [(part.text, part.match) for part in item.parts]
    if item.form == Form.ORDERING:
        steps = " ".join(f"{place}. {part.text}" for place, part in enumerate(item.parts, 1))
        return [(f"{item.question} {' / '.join(item.options)}", steps)]
    if item.form == Form.TRUTH:
        return [(f"{words_for(item.language)['true_or_false']} {item.question}", item.answer)]
    return [(item.question, item.answer)]


class Quizlet(CoreExporter):
    """A card a line, with a tab between its two sides."""

    extensions = (".quizlet.txt",)
    media_type = "text/plain; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write UTF-8. Quizlet has no quoting, so a side has no tab or line break."""
        items = entries(quiz)
        note(quiz, places(items, Form.CHOICE), "Quizlet makes its own options, so {items} went without ours.")
        note(quiz, places(items, Form.MATCHING), "Quizlet has only cards, so {items} became a card for each pair.")
        note(
            quiz, places(items, Form.ORDERING), "Quizlet has only cards, so {items} became a card that lists the steps."
        )
        stream.writelines(f"{one_line(front)}\t{back}\n".encode() for item in items for front, back in _cards(item))
