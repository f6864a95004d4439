"""Finds where sentences end. Thai puts a space there, but also around names, numbers, phrases and clauses."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from quinductor_th.lexicon import Lexicon
from quinductor_th.word_ends import word_spans

# A sentence is cut before a further clause about its subject, once it has so many characters.
ENOUGH = 24
# No sentence gets longer for want of a sure end.
TOO_LONG = 400
# So many stretches without a verb may stand between a sentence's start and its verb.
LOOK_AHEAD = 8

_ENCLOSED = re.compile(
    r"""\([^()]{0,200}\)|\[[^\[\]]{0,40}\]|“[^“”]{0,300}”|"[^"]{0,300}"|‘[^‘’]{0,300}’|(?<!\S)'[^']{0,300}'(?!\S)"""
)
_STOP = re.compile(r"""(?:[!?…]|(?:[ะ-๎]|[a-z]{3}|[ก-๎]{5})\.)["”’']?\Z""")
# Phrases that hold words which look like a main verb.
_FRAMES = ("ตาม", "จากการ", "นับแต่", "ก่อนหน้าการ", "ในด้าน")
_YEAR = re.compile(r"\d{4}")
_NOUNS = ("NOUN", "PROPN", "PRON")
LONGEST_QUOTED_TERM, LONGEST_SURNAME = 14, 15
# A stretch of so many characters has a verb, even if none is recognised.
LONG_STRETCH = 44
# A list's member has at most so many characters. With so few words, it is one even if it seems to hold a verb.
LONGEST_MEMBER, MEMBER_WORDS = 20, 2


def _is_thai(word: str) -> bool:
    return "ก" <= word[0] <= "ไ"


def _is_foreign(word: str) -> bool:
    return word[0].isalpha() and not "ก" <= word[0] <= "๛"


class _Stretch(NamedTuple):
    """What stands between two spaces. `words` leaves out what is in brackets, and has a quotation as its mark."""

    start: int
    end: int
    text: str
    words: list[str]


class _Role(Enum):
    """What a stretch begins."""

    NOTHING = auto()
    STATEMENT = auto()
    OPENING = auto()
    """A connective, phrase or clause before a statement."""
    SEQUEL = auto()
    """A further clause about the same subject."""


def _stretches(paragraph: str, lexicon: Lexicon) -> Iterator[_Stretch]:
    def blanked(found: re.Match[str]) -> str:
        return ("\u200b" if found[0][0] in "([" else '"') + "\u200b" * (len(found[0]) - 1)

    masked = _ENCLOSED.sub(blanked, paragraph)
    for found in re.finditer(r"\S+(?:\s+[\u200bๆ]+(?!\S))*", masked):
        words = [found[0][start:end] for start, end in word_spans(found[0], lexicon)]
        yield _Stretch(*found.span(), paragraph[found.start() : found.end()], words or ["("])


class _Paragraph:
    """A paragraph's stretches, and what each of them begins."""

    def __init__(self, paragraph: str, lexicon: Lexicon) -> None:
        self._lexicon, self._classes = lexicon, lexicon.classes
        self.stretches = list(_stretches(paragraph, lexicon))
        self.verbs = [None if self._is_surname(at) else self._verb(one.words) for at, one in enumerate(self.stretches)]

    def among(self, word: str, *classes: str) -> bool:
        return any(word in self._classes[name] for name in classes)

    def _verb(self, words: Sequence[str]) -> int | None:
        """Give the place of the first verb or auxiliary that does not merely describe a noun."""
        embedded = 0
        for place, word in enumerate(words):
            is_verb = self._lexicon.tag(word) == "VERB"
            if self.among(word, "embedding"):
                embedded = place + 1
            elif embedded and place == embedded:
                embedded += self.among(word, "auxiliary")
            elif self.among(word, "auxiliary", "verb") or (is_verb and not (embedded and place <= embedded + 1)):
                return place
        return None

    def _has_subject(self, at: int, skip: int = 0) -> bool:
        """Tell whether a noun phrase and its verb begin at a stretch, after `skip` words."""
        if at >= len(self.stretches):
            return False
        words = self.stretches[at].words[skip:]
        if not words:
            return self._has_subject(at + 1)
        first = words[0]
        opens = self._lexicon.tag(first) in _NOUNS or self.among(first, "determiner", "prefix") or first == '"'
        if self.among(first, "auxiliary", "binding") or not opens:
            return False
        if self._verb(words) is not None:
            return True
        if sum(map(len, words)) > LONG_STRETCH and self._classes["embedding"].isdisjoint(words):
            return True
        for later in range(at + 1, min(at + LOOK_AHEAD, len(self.stretches))):
            opener, before = self.stretches[later].words[0], self.stretches[later - 1].words[-1]
            if self.among(opener, "connective", "leading", "trailing", "sequel", "setting") or opener in ("แต่", "โดย"):
                return False
            if self.verbs[later] is not None:
                # After a name's first part or a number, the phrase goes on. Else a noun would begin another.
                goes_on = not (_is_thai(opener) and _is_thai(before)) or opener in ("ซึ่ง", "ที่", "ของ")
                titled = self._ends_in_a_name(at) or first.isascii() or self.verbs[later] == 0
                return titled or (goes_on and later == at + 1 and self.verbs[later] != 1)
        return False

    def _next_clause(self, at: int) -> int | None:
        """Find the next stretch that begins with a subject or a verb."""
        for later in range(at + 1, min(at + LOOK_AHEAD, len(self.stretches))):
            opener = self.stretches[later].words[0]
            if self.among(opener, "connective", "joiner", "leading") and opener not in ("แต่", "และ"):
                return None
            if self.is_free(later) and (self.verbs[later] == 0 or self._has_subject(later, opener == "แต่")):
                return later
        return None

    def is_date(self, words: Sequence[str]) -> bool:
        """Tell whether some words open with a "when" that only gives a date."""
        return words[0] == "เมื่อ" and len(words) > 1 and self.among(words[1], "time")

    def _is_surname(self, at: int) -> bool:
        """Tell whether a stretch is no more than a surname, after a first name."""
        own = self.stretches[at]
        if not (at and self._ends_in_a_name(at - 1)) or len(own.text) > LONGEST_SURNAME:
            return False
        return self._lexicon.function_words.isdisjoint(own.words) and self._lexicon.tag(own.words[0]) != "VERB"

    def _ends_in_a_name(self, at: int) -> bool:
        last = self.stretches[at].words[-1]
        return _is_thai(last) and self._lexicon.is_name(last)

    def _is_forced(self, at: int) -> bool:
        """Tell whether a space only sets off a number or a foreign word, in the middle of a clause."""
        last, first = self.stretches[at - 1].words[-1], self.stretches[at].words[0]
        if last[0].isdigit():
            return first.startswith(tuple(self._classes["multiple"]))
        if _is_foreign(last) or last.endswith("ฯ"):
            return (self.verbs[at] == 0 and not self.among(first, "sequel")) or first.startswith("ผู้")
        if _is_foreign(first) or first == '"':
            takes_object = self._lexicon.tag(last) == "VERB" and not self.among(last, "small", "closing")
            return takes_object or self.among(last, "setting", "sequel") or (first.islower() and _is_thai(last))
        return False

    def _is_member(self, at: int) -> bool:
        """Tell whether a stretch is a short noun phrase."""
        own = self.stretches[at]
        words = own.words[own.words[0] in ("และ", "หรือ") :]
        is_noun = bool(words) and self._lexicon.tag(words[0]) in _NOUNS
        return is_noun and len(own.text) <= LONGEST_MEMBER and self._lexicon.function_words.isdisjoint(words)

    def _goes_on_listing(self, at: int) -> bool:
        """Tell whether a stretch is a later member of a list of nouns."""
        words = self.stretches[at].words
        if words[0] in ("และ", "หรือ"):
            is_noun = len(words) > 1 and self._lexicon.tag(words[1]) in _NOUNS
            follows = at > 1 and self._is_member(at - 1) and self.verbs[at - 1] != 1
            return is_noun and follows and self._classes["verb"].isdisjoint(words)
        if at + 1 == len(self.stretches) or not self._is_member(at) or self._ends_in_a_name(at):
            return False
        following = self.stretches[at + 1].words
        if not all(map(_is_thai, (self.stretches[at - 1].words[-1], words[0], following[0]))):
            return False
        closes = following[0] in ("และ", "หรือ") and len(following) > 1 and self._lexicon.tag(following[1]) in _NOUNS
        is_short = len(words) <= MEMBER_WORDS or self.verbs[at] is None
        # A silenced last letter is the sign of a foreign first name, which the surname follows.
        goes_on = self._is_member(at + 1) and len(following) <= MEMBER_WORDS and not words[-1].endswith("์")
        return is_short and (closes or goes_on)

    def is_free(self, at: int) -> bool:
        """Tell whether a sentence could end before a stretch."""
        before, after = self.stretches[at - 1], self.stretches[at]
        last, first = before.words[-1], after.words[0]
        if last in ",:;-–/" or not (first[0].isalpha() or first == '"') or first == "ๆ" or first.endswith("ศ."):
            return False
        if self.among(first, "connective") and last != "ว่า":
            return not self.among(last, "joiner", "example")
        if last == '"' and len(before.text) <= LONGEST_QUOTED_TERM:
            return False
        if self._is_surname(at) or (self._ends_in_a_name(at - 1) and len(before.words) == 1 and self.verbs[at]):
            return False
        if self._is_forced(at) or self._goes_on_listing(at):
            return False
        if last[0].isdigit():
            labelled = (before.words[:-1] or self.stretches[max(0, at - 2)].words)[-1]
            is_date = _YEAR.fullmatch(last) and not self.among(first, "unit")
            return bool(is_date or labelled in ("ร้อยละ", "ที่", "อันดับ")) or self._lexicon.tag(first) not in _NOUNS
        if last.isascii() and first.isascii() and last[0].isalpha() and first[0].isalpha():
            return False
        if self.among(last, "label"):
            return False
        is_open = self.among(last, "binding", "joiner", "leading", "trailing") or last in (
            "ใน",
            "จาก",
            "เป็น",
            "หมายถึง",
            "ให้",
        )
        return not is_open or last in ("แล้ว", "ด้วย", "แห่ง", "ส่วน", "ก่อน", "พอ", "ยิ่ง")

    def role(self, at: int, skip: int = 0) -> _Role:
        """Tell what a stretch begins, after `skip` words."""
        stretch = self.stretches[at]
        if skip == len(stretch.words):
            return self.role(at + 1) if at + 1 < len(self.stretches) and skip == 1 else _Role.NOTHING
        first, verb = stretch.words[skip], self._verb(stretch.words[skip:])
        if self.among(first, "connective"):
            return _Role.OPENING
        if self.among(first, "joiner") and not skip:
            following = self.role(at, 1)
            if first in ("ซึ่ง", "โดย", "และ") and following is _Role.STATEMENT and verb is None:
                return _Role.NOTHING
            return _Role.SEQUEL if first == "แต่" and following is _Role.NOTHING else following
        if self.among(first, "leading", "trailing", "setting"):
            main = self._next_clause(at)
            hinge = main is not None and not {"จึง", "ก็"}.isdisjoint(self.stretches[main].words)
            if self.among(first, "trailing"):
                sure = hinge and first == "เนื่องจาก" and main == at + 1
                return _Role.OPENING if sure else _Role.NOTHING
            if self.among(first, "setting") or self.is_date(stretch.words[skip:]):
                is_time = any(self.among(word, "time") for word in stretch.words) or len(stretch.words) == 1
                if verb is not None and verb > 1 and first not in ("ตาม", "จาก"):
                    return _Role.STATEMENT
                # After a number, a bracket or a foreign word there is a space anyway.
                if at and not is_time and not "ก" <= self.stretches[at - 1].text[-1].replace("ๆ", "") <= "๎":
                    return _Role.NOTHING
            return _Role.OPENING if main is not None else _Role.NOTHING
        if first == '"':
            is_speech = len(stretch.words) == skip + 1 and len(stretch.text) > LONGEST_QUOTED_TERM
            return _Role.STATEMENT if is_speech else _Role.NOTHING
        if self.among(first, "binding") or first == "เรียก":
            return _Role.NOTHING
        if self.among(first, "sequel") or verb == 0:
            return _Role.SEQUEL
        return _Role.STATEMENT if self._has_subject(at, skip) else _Role.NOTHING


@dataclass(slots=True)
class _Sentence:
    """What is known of a sentence so far."""

    start: int
    has_verb: bool
    waits: bool
    """Whether it has opened with a clause or a phrase, and the main clause is still to come."""
    has_sure_verb: bool = False
    in_list: bool = False

    def ends_before(self, stretch: _Stretch, role: _Role, is_joined: bool) -> bool:
        length = stretch.start - self.start
        if role is _Role.NOTHING or self.waits or not self.has_verb:
            return length > TOO_LONG
        # Many nouns hold a verb, so before a bare verb a short stretch may be only the subject.
        return role is not _Role.SEQUEL or length >= (ENOUGH if is_joined or self.has_sure_verb else LONG_STRETCH)


def _starts(paragraph: _Paragraph) -> Iterator[int]:
    """Give the stretches that begin a sentence. One can end once it has its main verb."""
    among, sentence = paragraph.among, None
    for at, stretch in enumerate(paragraph.stretches):
        first, verb = stretch.words[0], paragraph.verbs[at]
        role = paragraph.role(at) if not at or paragraph.is_free(at) else _Role.NOTHING
        if sentence and sentence.in_list and verb is None and role is _Role.STATEMENT:
            role = _Role.NOTHING
        stopped = at and _STOP.search(paragraph.stretches[at - 1].text)
        if sentence is None or stopped or sentence.ends_before(stretch, role, among(first, "joiner", "sequel")):
            waits = any(among(word, "leading", "trailing") for word in stretch.words[:2])
            waits = (waits and not paragraph.is_date(stretch.words)) or stretch.text.startswith(_FRAMES)
            sentence = _Sentence(stretch.start, role is _Role.SEQUEL, waits)
            yield at
        elif not sentence.has_verb and among(first, "leading"):
            sentence.waits = True
        elif role is not _Role.NOTHING:
            sentence.waits = False
        sentence.has_verb |= verb is not None or len(stretch.text) > LONG_STRETCH
        sentence.has_sure_verb |= any(among(word, "auxiliary", "verb") for word in stretch.words)
        last_member = first in ("และ", "หรือ", "เป็นต้น")
        sentence.in_list = among(stretch.words[-1], "example") or (sentence.in_list and not last_member)


def sentence_spans(paragraph: str, lexicon: Lexicon) -> list[tuple[int, int]]:
    """Give the spans of a paragraph's sentences."""
    read = _Paragraph(paragraph, lexicon)
    cuts = [*_starts(read), len(read.stretches)]
    return [(read.stretches[first].start, read.stretches[last - 1].end) for first, last in pairwise(cuts)]
