"""Elements that are written as a whole when they end: formulas, and raised or lowered text."""

import re
from xml.etree.ElementTree import Element, SubElement

from quinductor_core.documents.markup.elements import Attributes
from quinductor_core.documents.markup.formulas import MOST_ELEMENTS, formula_of
from quinductor_core.documents.markup.line import Line
from quinductor_core.documents.notation import UNREADABLE, index, lowered, power, raised


class Inline:
    """Gathers such an element with all that is in it."""

    def __init__(self, meaning: str, tag: str, attributes: Attributes, start: int) -> None:
        self.meaning, self._start = meaning, start
        self._open = [Element(tag.rpartition(":")[2], dict(attributes))]
        self._count = 0

    def open(self, tag: str, attributes: Attributes) -> None:
        """Begin an element inside it."""
        self._count += 1
        parent = self._open[-1] if self._count < MOST_ELEMENTS else Element("")
        self._open.append(SubElement(parent, tag.rpartition(":")[2], dict(attributes)))

    def close(self) -> None:
        """End the innermost element inside it."""
        self._open.pop()

    def text(self, text: str) -> None:
        """Add text to the innermost element."""
        element = self._open[-1]
        if len(element):
            element[-1].tail = (element[-1].tail or "") + text
        else:
            element.text = (element.text or "") + text

    def write(self, line: Line, end: int, in_note_link: bool) -> None:
        """Write it, now that it has ended."""
        element = self._open[0]
        if self.meaning == "formula":
            line.formula(self._start, end, formula_of(element) if self._count < MOST_ELEMENTS else UNREADABLE)
            return
        text = _flat(element)
        line.settle(text)
        before = line.before
        if self.meaning == "lowered":
            line.write(self._start, end, lowered(before, text))
        elif in_note_link or any("#" in link.get("href", "") for link in element.iter("a")):
            line.wait(self._start, end, lambda after: raised(before, "*", after))
        else:
            line.wait(self._start, end, lambda after: raised(before, text, after))


def _flat(element: Element, depth: int = 0) -> str:
    text = element.text or ""
    for part in element if depth < 10 else ():
        inner = formula_of(part) if part.tag == "math" else _flat(part, depth + 1)
        shifted = text and part.tag in ("sup", "sub")
        text += ((power if part.tag == "sup" else index)(inner) if shifted else inner) + (part.tail or "")
    return text


def picture(line: Line, attributes: Attributes, start: int, end: int) -> None:
    """Mark a picture that stands for a word of its sentence, as that of a formula does."""
    line.settle()
    shown = attributes.get("alt", "")
    if 0 < len(shown) < 3 and not shown.isascii():
        line.write(start, end, shown)
    elif re.search(r"(?:[\w,=]\s+|[\u3040-\u9fff])\Z", line.before) and not line.depths["link"]:
        line.wait(start, end, lambda after: UNREADABLE if _goes_on(after.lstrip()[:1]) else "")


def _goes_on(character: str) -> bool:
    return character in (".", ",", "。") or (character.isalpha() and not character.isupper())
