"""How well a phrase passes for an answer."""

import re
import unicodedata
from math import log

from quinductor_core.analysis.kinds import Kind
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, base
from quinductor_core.items.distractors.clauses import clause_fit
from quinductor_core.items.distractors.phrases import Phrase
from quinductor_core.items.distractors.stock import Stock
from quinductor_core.items.distractors.wording import takes_marker

MAX_LENGTH_RATIO, MAX_CLAUSE_RATIO, LENGTH = 2.5, 3, 1.5
ENDING = 3
# What a thing needs: the answer's role, or the role and one more sign of kinship; and a good fit in all.
SAME_ROLE, AKIN, MIN_FIT = 1.0, 1.4, 2.1


def form(phrase: Phrase) -> tuple[str, bool]:
    """Give what may vary among the options, so long as the answer is not the odd one out."""
    if phrase.is_clause:
        return "", False
    return phrase.article, bool(phrase.dependents("nummod"))


def _alike(answer: Phrase, phrase: Phrase, *relations: str) -> bool:
    return bool(answer.dependents(*relations)) == bool(phrase.dependents(*relations))


def _has_clause(phrase: Phrase) -> bool:
    return any(word.upos in ("VERB", "AUX", "SCONJ") and base(word) != "amod" for word in phrase.core)


def _stand_alike(answer: Phrase, phrase: Phrase) -> bool:
    """Tell whether two phrases' places call for one case. An apposition takes the case of whatever it follows."""
    return answer.role == phrase.role and "appos" not in (answer.top.deprel, phrase.top.deprel)


def _agrees(answer: Phrase, phrase: Phrase, stock: Stock) -> bool:
    if answer.case != phrase.case and not (answer.named and "" in (answer.case, phrase.case) and not answer.marker):
        return False
    # The parser often mistakes a rare word's case, so the word must also stand where the answer does.
    if stock.declines and (answer.signs != phrase.signs or not (answer.signs or _stand_alike(answer, phrase))):
        return False
    if any(one.dependents("case", "mark") and not one.marker for one in (answer, phrase)):
        return False
    # An unmarked possessor has its case in its ending alone.
    if "poss" in phrase.head.deprel and not (phrase.marker or phrase.case):
        return False
    if _has_clause(phrase) and not _has_clause(answer):
        return False
    if answer.plural != phrase.plural or (phrase.dependents("conj") and not answer.dependents("conj")):
        return False
    if answer.named:
        free = answer.kind == Kind.PLACE
    else:
        free = (answer.kind == Kind.PERSON and answer.plural) or bool(answer.article and phrase.article)
    same_form = free or form(answer) == form(phrase)
    return same_form and (answer.marker == phrase.marker or takes_marker(answer, phrase, stock.fuses))


def _script(phrase: Phrase) -> str:
    return unicodedata.name(phrase.head.form[0], "").partition(" ")[0]


def _is_like_name(answer: Phrase, phrase: Phrase, stock: Stock) -> bool:
    """Tell whether a phrase is a name and no more, and as full as the answer's. Alone, it may be only a title."""
    described = any(word.form[0].islower() and word.upos in CONTENT_TAGS - {"PROPN"} for word in phrase.core)
    if (described and not answer.dependents("amod", "acl")) or re.search(r"\d", phrase.text):
        return False
    if answer.head.form[0].isupper() and _script(answer) != _script(phrase):
        return False
    # Of a name whose kind is unknown, only its role and its spelling tell anything.
    if answer.kind == Kind.NAME and (
        answer.role != phrase.role or answer.core_text.isupper() != phrase.core_text.isupper()
    ):
        return False
    if phrase.dependents("nmod", "acl", "appos") and answer.kind in (Kind.PERSON, Kind.PLACE):
        return _alike(answer, phrase, "nmod")
    if answer.kind != Kind.PERSON or phrase.plural or phrase.dependents("flat", "compound"):
        return True
    return not answer.dependents("flat") and (phrase.lemma in stock.names or phrase.role == "nsubj")


def _kinship(answer: Phrase, phrase: Phrase, stock: Stock) -> float:
    """Weigh the signs that two phrases are things of one sort: the document uses them alike, or they look alike."""
    same_role = answer.role == phrase.role
    signs = (
        (1.0, same_role),
        (1.5, same_role and answer.role != "predicate" and answer.governor.lemma == phrase.governor.lemma),
        (2.0, phrase.lemma in stock.fellows.get(answer.lemma, ())),
        (0.7, not stock.uses.get(answer.lemma, set()).isdisjoint(stock.uses.get(phrase.lemma, set()))),
        (0.7, answer.signs == phrase.signs and bool(answer.signs) and answer.role not in ("nsubj", "obj")),
        (0.7, answer.lemma[-ENDING:] == phrase.lemma[-ENDING:]),
        (0.7, not answer.content.isdisjoint(phrase.content)),
    )
    return sum(weight for weight, holds in signs if holds)


def _describes(phrase: Phrase) -> bool:
    """Tell whether a phrase says what something is. An apposition to a common noun is more often one of a list."""
    return phrase.role == "predicate" and (phrase.top.deprel != "appos" or phrase.governor.upos == "PROPN")


def _passes_for_thing(answer: Phrase, phrase: Phrase, kinship: float, stock: Stock) -> bool:
    """Tell whether two common nouns have enough in common, where their kind says no more than that they are things."""
    if (answer.role == "predicate") != _describes(phrase):
        return False
    # A subject such as "the crisis" is the text's topic, which goes by many names. Beside a fuller answer it is vague.
    if phrase.refers_back and len(answer.content) > 1:
        return False
    if answer.refers_back and not answer.plural and answer.role == "nsubj":
        return False
    mass = stock.has_plurals and len(answer.content) == 1 and not (answer.plural or answer.article)
    open_ended = mass or answer.sentence.has(answer.governor, Label.LIGHT)
    return kinship >= (SAME_ROLE if answer.role in ("obj", "predicate") and not open_ended else AKIN)


def _nominal_fit(answer: Phrase, phrase: Phrase, stock: Stock, ratio: float) -> float | None:
    if not _agrees(answer, phrase, stock) or (answer.named and not _is_like_name(answer, phrase, stock)):
        return None
    kinship = _kinship(answer, phrase, stock)
    shape = sum(_alike(answer, phrase, *relations) for relations in (["flat"], ["conj"], ["nmod", "acl"]))
    shape += bool(answer.dependents("amod") and phrase.dependents("amod"))
    score = kinship + 0.5 * (shape + (form(answer) == form(phrase)))
    # What acts somewhere in the text is more surely a name of its kind than what is only listed.
    score += answer.named and answer.kind != Kind.PLACE and not stock.subjects.keys().isdisjoint(phrase.content)
    thing = answer.sort.kind in (Kind.THING, "") and not answer.named and answer.head.upos != "NUM"
    if thing and not (score - LENGTH * ratio >= MIN_FIT and _passes_for_thing(answer, phrase, kinship, stock)):
        return None
    return score


def fit(answer: Phrase, phrase: Phrase, stock: Stock) -> float | None:
    """Score a phrase of the answer's sort as a distractor. None means that it would be seen through."""
    ratio = abs(log((len(phrase.core_text) + 4) / (len(answer.core_text) + 4)))
    if ratio > log(MAX_CLAUSE_RATIO if answer.is_clause else MAX_LENGTH_RATIO):
        return None
    score = clause_fit(answer, phrase) if answer.is_clause else _nominal_fit(answer, phrase, stock, ratio)
    return None if score is None else score - LENGTH * ratio - 0.15 * log(1 + abs(answer.place - phrase.place))
