"""The wordings of an answer that count as right: what its tree adds to those of its text."""

import re
from collections.abc import Iterator, Sequence

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.sentence import base
from quinductor_core.items.base_form import base_form, is_a_time
from quinductor_core.items.draft import Draft, span_of, stretch_of, text_of
from quinductor_core.items.marking_words import MarkingWords, marking_words
from quinductor_core.items.name_wordings import PersonalNames, name_at
from quinductor_core.items.pair import GAP, WITH_OPTIONS, Pair
from quinductor_core.items.text_wordings import MAX_REWORDED, AnswerFacts, text_wordings, trimmings
from quinductor_core.trees.tree import Word, source_text

_NOMINAL = ("NOUN", "PROPN", "NUM", "SYM")


def _as_names(document: AnalysedDocument, answer: Stretch, words: Sequence[Word], pair: Pair) -> Iterator[str]:
    """Give the other names of the person that an answer is."""
    sentence, head = answer.sentence, answer.head
    tops = [head, *(one for one in sentence.dependents(head, "appos") if one in words)]
    name = next(filter(None, (name_at(sentence, top) for top in tops)), [])
    others = [word for word in words if word not in name]
    qualified = any(base(one) in ("conj", "case", "advmod") and one.head == head.id for one in others)
    if not name or qualified or any(word not in words for word in name):
        return
    names, asked = document.derived(PersonalNames), pair.question.casefold()
    for part in names.shorter(name):
        short = stretch_of(sentence, part)
        if text_of(short).casefold() not in asked:
            yield text_of(short)
            yield from base_form(document, short)
    yield from names.fuller(name)


def _without_asked_preposition(answer: Stretch, pair: Pair) -> Iterator[str]:
    """Give an answer without a preposition that its question opens with, as "Since when" does."""
    first, *rest = answer.words
    if not rest or pair.type == GAP or base(first) != "case" or base(rest[0]) == "fixed":
        return
    if re.match(rf"\W*{re.escape(first.form)}\s", pair.question, re.IGNORECASE):
        yield source_text(answer.sentence.tree, *span_of(rest))


def _turned(answer: Stretch, words: Sequence[Word]) -> Iterator[str]:
    """Give "B and A" for "A and B", if those are nouns with nothing that they could share."""
    head, tree = answer.head, answer.sentence.tree
    if len(words) == 3 and words[0] == head and [base(word) for word in words[1:]] == ["cc", "conj"]:
        last = words[2]
        if head.upos in ("NOUN", "PROPN", "ADJ") and not head.form.endswith("-"):
            yield last.form + source_text(tree, head.end, last.start) + head.form


def _cuts_a_word(answer: Stretch, start: int, end: int) -> bool:
    """Tell whether a span lacks the start of a name, or the end of a noun that has no ending."""
    for word in answer.words:
        if word.upos == "PROPN" and word.end <= start:
            return True
        plain = word.upos in ("NOUN", "PROPN") and word.lemma == word.form and not word.form[:1].isdecimal()
        if plain and word.start < end < word.end:
            return True
    return False


def _shortenings(answer: Stretch, text: str, words: MarkingWords) -> dict[str, list[Word]]:
    """Give an answer with and without the words at its edges, and each text's words."""
    found = {}
    for short in trimmings(text, words, is_a_time(answer)):
        start = answer.words[0].start + text.rfind(short)
        if not _cuts_a_word(answer, start, end := start + len(short)):
            found[short] = [word for word in answer.words if word.end > start and word.start < end]
    return found


def accepted_wordings(document: AnalysedDocument, draft: Draft) -> tuple[str, ...]:
    """Give the answer, and then its other right wordings."""
    pair, answer = draft.pair, draft.answer
    if pair.type not in WITH_OPTIONS or not answer or len(pair.answer) > MAX_REWORDED:
        return text_wordings(pair, document.pack)
    text, words, time = text_of(answer), marking_words(document.pack), is_a_time(answer)
    if text.casefold() != pair.answer.casefold():
        return text_wordings(pair, document.pack)
    short = _shortenings(answer, text, words)
    texts, core = list(short), short[min(short, key=len)]
    texts += [one for rest in _without_asked_preposition(answer, pair) for one in trimmings(rest, words, time)]
    if answer.head in core:
        texts += base_form(document, answer._replace(words=tuple(core)), any_word=pair.type == GAP)
        texts += _as_names(document, answer, core, pair)
        texts += _turned(answer, core)
    numeral = any(word.upos == "NUM" for word in answer.words)
    return text_wordings(pair, document.pack, AnswerFacts(texts, time, answer.head.upos in _NOMINAL, numeral))
