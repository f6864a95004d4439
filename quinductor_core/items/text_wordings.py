"""The wordings of an answer that can be told from a pair's text and its pack's `words/marking.toml`."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from quinductor_core.errors import QuinductorError
from quinductor_core.items.normal_form import keyboard, normal_form
from quinductor_core.items.number_wordings import number_wordings
from quinductor_core.items.pair import MATCHING, ORDERING, TRUE_FALSE, Pair
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.packs.words import FOLDER, own_words, words_of
from quinductor_core.plugins import registry

MAX_WORDINGS, MAX_REWORDED, MAX_DROPPED = 24, 120, 4
_QUOTES = re.compile(r"""["「」『』]|(?<!\w)'|'(?!\w)""")


@dataclass(frozen=True, slots=True)
class MarkingWords:
    """What a pack says about marking. docs/marking.md describes each key."""

    before: re.Pattern[str]
    after: re.Pattern[str]
    timeless: re.Pattern[str]
    whole: re.Pattern[str]
    same: tuple[tuple[str, ...], ...]
    decimal: str
    spaced: bool


@cache
def _words_of_pack(pack: LanguagePack | None) -> MarkingWords:
    own = own_words(pack, "marking") if pack else {}

    def pattern(key: str, frame: str = "{}") -> re.Pattern[str]:
        try:
            return re.compile(
                frame.format(f"(?:{'|'.join(own.get(key, '').split()) or '(?!)'})".replace("_", " ")), re.I
            )
        except re.error as error:
            path = pack and pack.folder / FOLDER / "marking.toml"
            raise QuinductorError(f"{path}: '{key}' has a faulty regular expression ({error}). Correct it.") from None

    same = tuple(tuple(one.replace("_", " ").split("=")) for one in own.get("same", "").split())
    spaced = bool(pack.manifest.punctuation.word_separator) if pack else True
    return MarkingWords(
        pattern("before"), pattern("after", "{}$"), pattern("timeless"), pattern("whole", r"{}(?!\w)"), same,
        own.get("decimal", ""), spaced,
    )  # fmt: skip


def marking_words(language: str | LanguagePack) -> MarkingWords:
    """Give the words of a pack or a code. A language that is not installed has none."""
    if isinstance(language, str):
        return _words_of_pack(next((one for one in registry().languages() if one.code == language), None))
    return _words_of_pack(language)


def _is_empty(text: str, words: MarkingWords) -> bool:
    """Tell whether a text is no more than a word that may be dropped."""
    return not any(map(str.isalnum, text)) or bool(words.before.fullmatch(f"{text} "))


def shortened(text: str, words: MarkingWords, time: bool) -> list[str]:
    """Give a text, and what is left as the words at its edges that carry no meaning are dropped."""
    # "From 1940" is not "1940", but "from 1940 to 1945" is "1940 to 1945".
    limit = time and len(re.findall(r"\d{4}", text)) < 2

    def keeps(found: re.Match[str]) -> bool:
        return limit and bool(words.timeless.fullmatch(found[0].strip()))

    texts = [text]
    while len(texts) <= MAX_DROPPED and not words.whole.match(text) and (found := words.before.match(text)):
        if keeps(found) or _is_empty(text := text[found.end() :], words):
            break
        texts.append(text)
    for text in list(texts):
        for _ in range(MAX_DROPPED):
            found = words.after.search(text)
            if not found or keeps(found) or _is_empty(text := text[: found.start()].rstrip(), words):
                break
            texts.append(text)
    return texts


def _lengthened(pair: Pair, words: MarkingWords, time: bool) -> Iterator[str]:
    """Give the answer with the words around it in its sentence that it could be shortened from."""
    sentence, start = pair.sentence, pair.sentence.find(pair.answer)
    if start < 0 or sentence.count(pair.answer) > 1:
        return
    end, reach = start + len(pair.answer), 16
    starts, ends = range(start, max(-1, start - reach), -1), range(end, min(len(sentence), end + reach) + 1)
    firsts = [at for at in starts if at == start or not sentence[at - 1 : at].isalnum()]
    lasts = [at for at in ends if at == end or not (words.spaced and sentence[at : at + 1].strip(" .,;:"))]
    firsts = [at for at in firsts if pair.answer in shortened(sentence[at:end], words, time)]
    lasts = [at for at in lasts if pair.answer in shortened(sentence[start:at], words, time)]
    yield from (sentence[first:last] for first in firsts for last in lasts)


def _synonyms(text: str, words: MarkingWords) -> Iterator[str]:
    """Give a text with another spelling of the unit that follows its number."""
    for group in words.same:
        units = "|".join(map(re.escape, sorted(group, key=len, reverse=True)))
        if found := re.search(rf"(?<=\d) ?(?:{units})(?![\w/])", text):
            for unit in group:
                space = " " * (words.spaced and unit[0].isalpha())
                yield text[: found.start()] + space + unit + text[found.end() :]


def _of_truth(pair: Pair, pack: LanguagePack | str) -> Iterator[str]:
    words = words_of(pack, "items")
    for key in ("true", "false"):
        if normal_form(pair.answer) in (key, normal_form(words[key])):
            yield from (words[key], key.capitalize())


def _of_parts(pair: Pair) -> Iterator[str]:
    """Give a matching or ordering item's solution as the letters that its question prints, and in full."""
    lines = (re.fullmatch(r"(\S)\) (.*)", line) for line in pair.question.splitlines())
    letter_of = {line[2]: line[1] for line in lines if line}
    texts = [part.match or part.text for part in pair.parts]
    if all(text in letter_of for text in texts):
        letters = [letter_of[text] for text in texts]
        yield from (separator.join(letters) for separator in (", ", ",", " ", "-", ""))
        yield ", ".join(f"{number}{letter}" for number, letter in enumerate(letters, 1))
    yield "; ".join(texts)


def text_wordings(
    pair: Pair, pack: LanguagePack | None = None, others: Iterable[str] = (), time: bool | None = None,
    numeral: bool = True, named: bool = False,
) -> tuple[str, ...]:  # fmt: skip
    """Give a pair's answer, and then its other wordings.

    The other arguments are what a tree adds: more wordings to start from, and whether the answer is a time, has a
    numeral, or is a name whose edges must stay.
    """
    answer, words = pair.answer, marking_words(pack or pair.language)
    texts = [answer]
    if pair.type == TRUE_FALSE:
        texts += _of_truth(pair, pack or pair.language)
    elif pair.type in (MATCHING, ORDERING) and pair.parts:
        texts += _of_parts(pair)
    elif len(answer) <= MAX_REWORDED:
        time = bool(re.search(r"\d{4}|\d[:.]\d\d", answer)) if time is None else time
        bare = " ".join(answer.split()).rstrip(".。") or answer
        texts += [bare] if named else shortened(bare, words, time)
        texts += [short for other in others for short in ([other] if named else shortened(other, words, time))]
        texts = list(dict.fromkeys(texts))
        shortest_first = sorted(texts, key=len)
        texts += _lengthened(pair, words, time)
        for text in shortest_first:
            texts += number_wordings(text, pair.language, words.decimal, words.spaced, numeral)
            texts += _synonyms(text, words)
    spelt = (one for text in texts for one in (text, keyboard(text), _QUOTES.sub("", keyboard(text))))
    wrong = {normal_form(one) for one in pair.distractors}
    right = [one for one in dict.fromkeys(spelt) if one.strip() and not (wrong and normal_form(one) in wrong)]
    return tuple(dict.fromkeys((answer, *right)))[:MAX_WORDINGS]
