"""The wordings of an answer that can be told from a pair's text and its pack's `words/marking.toml`."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from quinductor_core.items.marking_words import MarkingWords, marking_words
from quinductor_core.items.normal_form import keyboard, normal_form
from quinductor_core.items.number_wordings import number_wordings
from quinductor_core.items.pair import MATCHING, ORDERING, TRUE_FALSE, Pair
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.packs.words import words_of

MAX_WORDINGS, MAX_REWORDED, MAX_DROPPED, REACH = 32, 120, 4, 16
_QUOTES = re.compile(r"""["「」『』]|(?<!\w)'|'(?!\w)""")


class AnswerFacts(NamedTuple):
    """What is known of an answer: the `texts` that mean it, and whether it is a time, is a noun, has a numeral."""

    texts: Sequence[str]
    time: bool
    nominal: bool = True
    numeral: bool = True


def _is_empty(text: str, words: MarkingWords) -> bool:
    """Tell whether a text is no more than a word that may be dropped."""
    return not any(map(str.isalnum, text)) or bool(words.before.fullmatch(f"{text} "))


def trimmings(text: str, words: MarkingWords, time: bool) -> list[str]:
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
    end = start + len(pair.answer)
    starts, ends = range(start, max(-1, start - REACH), -1), range(end, min(len(sentence), end + REACH) + 1)
    firsts = [at for at in starts if at == start or not sentence[at - 1 : at].isalnum()]
    lasts = [at for at in ends if at == end or not (words.spaced and sentence[at : at + 1].strip(" .,;:"))]
    firsts = [at for at in firsts if pair.answer in trimmings(sentence[at:end], words, time)]
    lasts = [at for at in lasts if pair.answer in trimmings(sentence[start:at], words, time)]
    yield from (sentence[first:last] for first in firsts[:3] for last in lasts)


def _synonyms(text: str, words: MarkingWords) -> Iterator[str]:
    """Give a text with another spelling of the unit that follows its number."""
    for group in words.same if any(map(str.isdecimal, text)) else ():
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


def _read(answer: str, words: MarkingWords) -> AnswerFacts:
    """Guess what a tree would tell. A year or a clock's time marks a time."""
    time, bare = bool(re.search(r"\d{4}|\d[:.]\d\d", answer)), " ".join(answer.split()).rstrip(".。") or answer
    return AnswerFacts(trimmings(bare, words, time), time)


def _of_phrase(pair: Pair, words: MarkingWords, facts: AnswerFacts) -> Iterator[str]:
    yield from facts.texts
    if facts.nominal:
        yield from _lengthened(pair, words, facts.time)
    for text in dict.fromkeys((min(facts.texts, key=len), facts.texts[0])):
        for spelling in (text, *_synonyms(text, words)):
            yield spelling
            for number in number_wordings(spelling, pair.language, words, facts.numeral):
                yield from (number, *_synonyms(number, words))


def text_wordings(pair: Pair, pack: LanguagePack | None = None, facts: AnswerFacts | None = None) -> tuple[str, ...]:
    """Give a pair's answer, and then its other wordings. Without a tree's `facts`, only the text is read."""
    answer, words = pair.answer, marking_words(pack or pair.language)
    texts = [answer]
    if pair.type == TRUE_FALSE:
        texts += _of_truth(pair, pack or pair.language)
    elif pair.type in (MATCHING, ORDERING) and pair.parts:
        texts += _of_parts(pair)
    elif answer.strip() and len(answer) <= MAX_REWORDED:
        texts += _of_phrase(pair, words, facts or _read(answer, words))
    texts += [one for typed in map(keyboard, dict.fromkeys(texts)) for one in (typed, _QUOTES.sub("", typed))]
    wrong = {normal_form(short) for one in pair.distractors for short in trimmings(one, words, False)}
    right = [one for one in dict.fromkeys(texts) if one.strip() and not (wrong and normal_form(one) in wrong)]
    return tuple(dict.fromkeys((answer, *right)))[:MAX_WORDINGS]
