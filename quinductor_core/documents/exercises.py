"""Finds a document's own exercises, whose sentences may be false or have gaps."""

import re
from collections.abc import Iterator
from itertools import groupby

from quinductor_core.documents.conventions import Cues, cue_pattern
from quinductor_core.documents.structure import Paragraph
from quinductor_core.trees.marks import DASHES, QUESTION_MARKS, STOPS, any_of

LONGEST_ITEM = 220

_BOX = "☐□❑▢○◯"
_GAP = re.compile(
    r"(?<![A-Z_])_{3,}|(?<!\S)_(?: _)*_? _|(?<!\S)__(?!\w)|＿{2,}|(?<![\w.])(?:\.{5,}|…{2,}(?= ))|…{3,}|\.{8,}"
    r"|(?<![\w\]])\[\s+\]|\(\s+\)|（\s*）|[☐❑▢]"
)
# Two answers to choose from after a statement, or lettered options after a question.
_CHOICE = re.compile(
    rf"(?:[.!]\s+|。\s*)[(\[（]?[{_BOX}]? ?(?:[^\W\d]{{1,10}} ?[/／|] ?[{_BOX}]? ?[^\W\d]{{1,10}}"
    r"|[A-ZА-Я]\s+[A-ZА-Я]|[○◯] ?[/・]? ?×)[)\]）]?\Z"
    rf"|\A[(\[]?[A-ZА-Я] ?/ ?[A-ZА-Я](?:[)\]:?.]\s|\s[A-ZА-Я])"
    rf"|{any_of(QUESTION_MARKS)}\s+\(?[aA][.)]\s.{{1,200}}\s\(?[bB][.)]\s",
    re.DOTALL,
)
_ANY_BLANK = re.compile(r"[_＿…(\[（☐❑▢/?？؟]|\.\.")
_EITHER = re.compile(r"\([^\W\d]+(?: [^\W\d]+)? ?/ ?[^\W\d]{2,}[^()]{0,30}\)|\w / \w")
_OPTION = re.compile(r"\(?(?:[a-eA-Eа-гА-Г])[.)](?:\s|\Z)")
_NUMBER = re.compile(r"\(?(?:\d{1,3}|[^\W\d]|[IVX]{1,4})[.):]\s+")
_INNER_STOP = re.compile(r"\w{2}[.!?。] +[^\sa-z]|。.")


class _Sheet:
    def __init__(self, text: str, cues: Cues) -> None:
        self.text = text
        number = r"\s*(?:\d{1,3}(?:\.\d+)*[a-z]?|[A-Z]|[IVX]+)\b"
        self._heading = cue_pattern(
            cues.exercise_headings, rf"(?:[\d.]+ |\w+ \d+:? )?{{}}(?:{number}.*|\s*[:：(–—-].*|\W*)"
        )
        self._numbered = cue_pattern(cues.numbered_exercises, r"{}\s*\d{1,3}(?:\.\d+)*[a-z]?\s*(?:[.:：)(–—-]|\Z)")
        self._errors = cue_pattern(cues.mistakes)
        self._instruction = cue_pattern(cues.instructions, r"(?:\A|[.:!?。：/]\s*)[¿¡(]?{}(?![a-zа-я])")

    def of(self, one: Paragraph) -> str:
        written = self.text[one.start : min(one.end, one.start + 4 * LONGEST_ITEM)]
        written = " ".join((written.replace("\n\n", " / ") if one.kind == "table" else written).split())
        return written[found.end() :] if (found := _NUMBER.match(written)) else written

    def is_short(self, one: Paragraph) -> bool:
        return one.end - one.start <= LONGEST_ITEM and not _INNER_STOP.search(self.of(one))

    def instructs(self, one: Paragraph) -> bool:
        written = self.of(one)
        found = self._instruction.search(written, 0, LONGEST_ITEM)
        return bool(found and (one.end - one.start <= LONGEST_ITEM or (not found.start() and one.marker)))

    def spoils(self, one: Paragraph) -> bool:
        return one.end - one.start <= LONGEST_ITEM and self.instructs(one) and bool(self._errors.search(self.of(one)))

    def announces(self, one: Paragraph) -> bool:
        written = self.of(one)
        return len(written) <= LONGEST_ITEM and bool(self._heading.fullmatch(written) or self._numbered.match(written))

    def has_blank(self, one: Paragraph) -> bool:
        if not _ANY_BLANK.search(self.text, one.start, one.end) and self.text[one.end - 1] in STOPS:
            return False
        has_choice = one.kind != "table" and _CHOICE.search(self.of(one))
        return bool(has_choice or _GAP.search(self.text, one.start, one.end))

    def asks(self, one: Paragraph) -> bool:
        return self.text[one.end - 1] in QUESTION_MARKS and not one.term

    def is_bare_line(self, one: Paragraph) -> bool:
        """Tell whether a paragraph was taken for a heading only because it is short and has no stop."""
        is_marked = one.marker or (one.owner and (one.owner.kind == "heading" or one.owner.bold))
        return one.kind == "heading" and one.level > 2 and not is_marked

    def is_option(self, one: Paragraph) -> bool:
        return bool(_OPTION.match(one.marker) or _OPTION.match(self.text, one.start, one.end))

    def is_item(self, one: Paragraph) -> bool:
        numbered = one.kind == "prose" and not one.term and _NUMBER.match(self.text, one.start, one.end)
        return one.kind == "list_item" or bool(numbered)


def _is_exercise_list(sheet: _Sheet, items: list[Paragraph], before: Paragraph | None) -> bool:
    """Tell by its form: enough of its items have a gap, a choice or a question, or they are a question's options."""
    top = [one for one in items if one.level <= items[0].level and not sheet.is_option(one)]
    if not top:
        return len(items) > 1 and before is not None and (sheet.asks(before) or before.kind == "exercise")
    tasks = sum(sheet.has_blank(one) or sheet.instructs(one) for one in top)
    if items[0].marker in (*DASHES, "-"):
        # Dashes also open the turns of a dialogue, where questions are no exercise.
        return tasks * 3 >= len(top)
    asked = sum(sheet.asks(one) or bool(_EITHER.search(sheet.of(one))) for one in top)
    return tasks * 3 + asked * 2 >= max(len(top), 3 - (len(items) > 2))


def _awaits_answer(one: Paragraph) -> bool:
    return bool(one.term and one.term[1] == one.end)


def _exercises(sheet: _Sheet, paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    """Give the exercises. One that is announced lasts until a heading, and a longer passage in it is still read."""
    level: int | None = None
    announced = going_on = False
    before = None
    for is_list, alike in groupby(paragraphs, sheet.is_item):
        group = list(alike)
        if is_list:
            going_on = going_on or level is not None or _is_exercise_list(sheet, group, before)
            for one in group:
                announced |= sheet.instructs(one)
                if going_on or announced or sheet.has_blank(one) or (sheet.asks(one) and one.marker[:1].isdigit()):
                    yield one
            announced, going_on = announced and sheet.instructs(group[-1]), going_on or announced
        for count, one in enumerate(() if is_list else group):
            if one.kind == "code" or _awaits_answer(one) or (count and _awaits_answer(group[count - 1])):
                continue
            if sheet.is_bare_line(one) and (sheet.has_blank(one) or (announced and sheet.of(one).count(" ") > 3)):
                yield one
            elif sheet.instructs(one) or sheet.announces(one):
                announced = going_on = True
                if one.kind != "heading":
                    yield one
                elif level is None:
                    level = one.level
            elif count and one.kind == "prose" and sheet.spoils(group[count - 1]):
                yield one
            elif one.kind == "heading":
                level = level if level is not None and one.level > level else None
                announced = going_on = False
            elif sheet.has_blank(one) or (announced and (one.kind == "table" or sheet.is_short(one))):
                yield one
            else:
                # An instruction in other words may stand between two lists of exercises.
                announced, going_on = False, going_on and not count and sheet.is_short(one) and len(group) == 1
        before = group[-1]


def mark_exercises(text: str, paragraphs: list[Paragraph], cues: Cues) -> None:
    """Mark the exercises. Questions that come with their answers are none."""
    for one in list(_exercises(_Sheet(text, cues), paragraphs)):
        one.kind, one.level = "exercise", 0
