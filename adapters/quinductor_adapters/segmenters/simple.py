"""The `simple` segmenter: sentences by punctuation and the pack's abbreviations, tokens by character class."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.interfaces import Segmenter, Token
from quinductor_core.trees.marks import APOSTROPHES, CLOSERS, COLONS, COMMAS, DASHES, OPENERS, SEMICOLONS, any_of

CITATION = re.compile(r"\[\w{1,4}\]")

_OPENERS = "".join(OPENERS | DASHES) + " "
_GOING_ON = COMMAS | COLONS | SEMICOLONS | {"."}
# French sets a space inside its quotation marks. Where this mark opens a quotation, a word follows at once.
_SPACED_CLOSER = r"(?:\s[»›](?!\S))?+"
_LOOK_AROUND = 40
# A sentence with fewer words is left whole, even at one of the pack's `run_ons`.
RUN_ON_WORDS = 20
_INNER_MARKS = APOSTROPHES | {"-"}
_ELIDED = re.compile(rf".*?{any_of(APOSTROPHES)}|.+")
_FIRST_WORD = re.compile(r"\w+\.?")
_ORDINAL = re.compile(r"\d{1,2}|[IVX]+")
_INITIALS = re.compile(r"(?:[^\W\d_]{1,2}\.)+[^\W\d_]|[^\W\d_]")


def _is_letter(character: str) -> bool:
    return unicodedata.category(character) in _WORD_CATEGORIES


def _in_word(character: str) -> bool:
    return character in "._" or _is_letter(character)


class SimpleSegmenter(Segmenter):
    """Needs no model, so it suits a language that has no tokenizer yet."""

    def __init__(self, pack: LanguagePack) -> None:
        own, punctuation = pack.manifest.segmenter, pack.manifest.punctuation
        self._never_final = {word.lower().rstrip(".") for word in own.abbreviations}
        self._maybe_final = {word.lower().rstrip(".") for word in own.final_abbreviations}
        self._starters = set(own.sentence_starters)
        self._ordinal_stops = own.ordinal_stops
        self._run_ons, self._whole_words, self._elisions = own.run_ons, own.whole_words, own.elisions
        ends = re.escape(punctuation.sentence_ends)
        # Where sentences follow each other without a space, a mark that can also open belongs to the next one.
        closers = any_of(CLOSERS if punctuation.word_separator else CLOSERS - {"“", "‘", "«", "‹"})
        gap = r"(?=\s)" if punctuation.word_separator else ""
        # A citation mark such as [12] stays with the sentence that it follows.
        self._ending = re.compile(rf"(?<![{ends}])([{ends}]++){closers}*+{_SPACED_CLOSER}(?:{CITATION.pattern})*+{gap}")

    def _ends_sentence(self, text: str, start: int, ending: re.Match[str]) -> bool:
        following = " ".join(text[ending.end() : ending.end() + _LOOK_AROUND].split()).lstrip(_OPENERS)
        if following[:1].islower() or following[:1] in _GOING_ON:
            return False
        if ending[0] != ".":
            return True
        before = text[max(start, ending.start() - _LOOK_AROUND) : ending.start()]
        last = "".join(takewhile(_in_word, reversed(before)))[::-1]
        if last.lower() in self._never_final or (last.isdigit() and last == before.strip()):
            return False
        ordinal = self._ordinal_stops and _ORDINAL.fullmatch(last)
        initials = _INITIALS.fullmatch(last) and ("." in last or last.isupper())
        if last.lower() in self._maybe_final or ordinal or initials:
            first = _FIRST_WORD.match(following)
            return bool(first and first[0] in self._starters)
        return True

    def _run_on_cuts(self, paragraph: str, cuts: list[int]) -> Iterator[int]:
        for start, end in pairwise([*cuts, len(paragraph)]) if self._run_ons else ():
            if len(paragraph[start:end].split()) >= RUN_ON_WORDS:
                yield from (found.end() for one in self._run_ons for found in one.finditer(paragraph, start, end))

    def sentences(self, paragraph: str) -> list[tuple[int, int]]:
        """Split after closing punctuation, unless it marks an abbreviation or the text goes on in lower case."""
        cuts = [0]
        for ending in self._ending.finditer(paragraph):
            if self._ends_sentence(paragraph, cuts[-1], ending):
                cuts.append(ending.end())
        cuts = sorted({*cuts, *self._run_on_cuts(paragraph, cuts)})
        spans = []
        for start, end in pairwise([*cuts, len(paragraph)]):
            piece = paragraph[start:end]
            if piece.strip():
                spans.append((end - len(piece.lstrip()), start + len(piece.rstrip())))
        return spans

    def _is_in_a_word(self, sentence: str, at: int) -> bool:
        """Tell whether a mark is a word's own: a hyphen or an apostrophe inside it, or an abbreviation's stop."""
        if not (self._whole_words and at and _is_letter(sentence[at - 1])):
            return False
        following = sentence[at + 1 : at + 3]
        if sentence[at] == ".":
            return following.removeprefix(" ")[:1].isalnum()
        return sentence[at] in _INNER_MARKS and bool(following) and _is_letter(following[0])

    def tokens(self, sentence: str) -> list[Token]:
        """Make a token of each run of letters and digits, and of each other sign."""

        def kind(at: int) -> int:
            character = sentence[at]
            in_number = character in ".," and sentence[at - 1 : at].isdigit() and sentence[at + 1 : at + 2].isdigit()
            return -1 if in_number or _is_letter(character) or self._is_in_a_word(sentence, at) else at

        runs = (list(places) for _, places in groupby(range(len(sentence)), kind))
        spans = [(run[0], run[-1] + 1) for run in runs if not sentence[run[0]].isspace()]
        if self._elisions:
            spans = [piece.span() for span in spans for piece in _ELIDED.finditer(sentence, *span)]
        return [Token(start, end, (sentence[start:end],)) for start, end in spans]


_WORD_CATEGORIES = frozenset({"Lu", "Ll", "Lt", "Lm", "Lo", "Mn", "Mc", "Nd", "Nl", "No", "Cf"})
