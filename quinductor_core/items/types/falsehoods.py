"""Makes a claim false by one swap that the text refutes, and that leaves it grammatical."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.insertion import is_implied
from quinductor_core.analysis.kinds import TIMES, Kind, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import base
from quinductor_core.items.choices import Swap, swaps_for
from quinductor_core.items.distractors.lists import FAMILY, OPPOSITE
from quinductor_core.items.draft import lemmas_of, text_of
from quinductor_core.items.pair import BLANK
from quinductor_core.items.types.claims import NEAR
from quinductor_core.items.types.gap import gap_at
from quinductor_core.items.types.key_phrases import noun_phrases
from quinductor_core.items.types.peers import Peers, subject_words
from quinductor_core.items.types.reversals import reversals_of
from quinductor_core.items.types.statement import Statement
from quinductor_core.items.types.statements import StatementList
from quinductor_core.trees.tree import Word, source_text

MOST_PEERS, MOST_OPTIONS = 2, 2
YEARS, CENTURY = range(1000, 2101), 100

_DIGITS = re.compile(r"\d{1,15}")


class Falsehood(NamedTuple):
    """A false statement's `text`, the `phrase` that was swapped if the sentence has it in words, and `how`."""

    text: str
    phrase: Stretch | None
    how: str
    signs: Mapping[str, float]


def _swapped(text: str, old: str, new: str) -> str:
    """Replace a phrase that stands in a text once, or give "". A word that is taken away takes its space with it."""
    # In a script with case, a phrase is whole words.
    edge = r"\b" if old.lower() != old.upper() else ""
    found = list(re.finditer(edge + re.escape(old) + edge + " ?" * (not new), text, re.IGNORECASE)) if old else []
    return text[: found[0].start()] + new + text[found[0].end() :] if len(found) == 1 else ""


def _of_the_subject(statements: StatementList, statement: Statement) -> Iterator[Falsehood]:
    sentence, subject = statement.sentence, statement.subject
    # What is denied of one thing is often untrue of others too.
    if subject is None or sentence.marked(statement.head, Label.NEGATION):
        return
    words = [word for word in subject_words(sentence, subject) if word in statement.words]
    if any(
        word not in words and word.upos != "ADP" for word in sentence.tree.subtree(subject) if word in statement.words
    ):
        return
    named = [referent.name for word, referent in statement.named if word is subject]
    old = named[0] if named else statements.again(statement, words).text
    phrase = None if is_implied(subject) else Stretch(sentence, subject, tuple(words))
    for peer in islice(statements.document.derived(Peers).of(statement), MOST_PEERS):
        yield Falsehood(_swapped(statement.text, old, peer.text), phrase, "its subject swapped", peer.signs)


def _by_a_reversal(statements: StatementList, statement: Statement) -> Iterator[Falsehood]:
    for phrase, new, denied in reversals_of(statement, statements.own_words.get("opposites", "")):
        how = "its denial taken away" if denied else "turned round"
        yield Falsehood(
            _swapped(statement.text, text_of(phrase), new), phrase, how, {f"reversal of {phrase.head.upos}": 1}
        )


def _has_a_number(phrase: Stretch) -> bool:
    return any(word.upos == "NUM" or word.form[:1].isdigit() for word in phrase.words)


def _counts_several(phrase: Stretch) -> bool:
    counted = (phrase.sentence.tree.parent(word) for word in phrase.words if base(word) == "nummod")
    return any(noun and (noun.features.isdisjoint(("Number=Sing",)) or _is_governed(noun)) for noun in counted)


def _is_governed(noun: Word) -> bool:
    return not noun.features.isdisjoint(("Case=Gen", "Case=Par"))


def _is_fair(phrase: Stretch, text: str) -> bool:
    """Tell whether another number is believable, fits the words around it, and does not follow from the text's."""
    sentence, (old, new) = (
        phrase.sentence,
        ([int(one) for one in _DIGITS.findall(own)] for own in (text_of(phrase), text)),
    )
    if not old:
        return _counts_several(phrase)
    # "More than 80" holds if "more than 100" does.
    heads = [one for word in phrase.words if word.upos == "NUM" for one in (word, sentence.tree.parent(word)) if one]
    bounded = any(sentence.dependents(one, "advmod") for one in heads if one.upos != "VERB")
    # A round year may stand for its decade.
    years = [(one, other) for one, other in zip(old, new, strict=False) if one in YEARS and one % CENTURY]
    strange = any(abs(one - other) > CENTURY or (not one % 10 and other % 10) for one, other in years)
    strange = strange or any(
        one > CENTURY and not one % CENTURY and other % 10 for one, other in zip(old, new, strict=False)
    )
    after = source_text(sentence.tree, phrase.words[0].start, phrase.words[-1].end + 2)
    strange = strange or ("%" in after and max(old) < CENTURY <= max(new, default=0))
    return not (strange or (bounded and (len(new), new) < (len(old), old)))


def _is_refutable(statement: Statement, phrase: Stretch) -> bool:
    """Tell whether a statement with another phrase here is false, and not just about something else."""
    sentence, head, _ = phrase
    above = sentence.tree.parent(head)
    # Another end of a range may lie beyond the other end.
    near = sentence.tree.words[max(0, phrase.words[0].id - 3) : phrase.words[-1].id + 2]
    if _has_a_number(phrase) and any(word.upos == "NUM" and word not in phrase.words for word in near):
        return False
    # Of a long list, the text seldom says that it is all.
    members = sentence.dependents(above if above and base(head) == "conj" else head, "conj")
    if base(head) == "appos" or len(members) > 1 or sentence.dependents(head, "appos") or head.id in sentence.quoted:
        return False
    if sentence.marked(statement.head, Label.NEGATION) or sentence.has(head, Label.FIXED):
        return False
    if above and above.upos == "PROPN" and head.upos != "NUM" and base(head) != "conj":
        return False
    # "Three years old" and "every day" are no claims about age and days.
    if head.upos == "ADJ" and any(sentence.dependents(one, "nummod") for one in sentence.tree.children(head)):
        return False
    if head.upos == "NOUN" and kind_of(sentence.labels, head) in TIMES and not _has_a_number(phrase):
        return "Number=Plur" not in head.features and not sentence.dependents(
            head, "det", "amod", "nummod", "nmod", "flat", "compound"
        )
    # A count is given away by the list that follows it.
    if base(head) == "nummod" and above and sentence.dependents(above, "appos", "conj"):
        return False
    if base(head) in ("amod", "nummod") and above:
        definite = any("Definite=Def" in one.features for one in (above, *sentence.dependents(above, "det")))
        # "The next morning" has no opposite.
        if head.upos == "ADJ" and kind_of(sentence.labels, above) in TIMES:
            return False
        return not (definite or (base(above), base(head)) == ("nsubj", "amod"))
    return True


def _sort_of(phrase: Stretch, swap: Swap) -> str:
    """Name the sort of a swap that is seldom wrong, or give ""."""
    if phrase.head.upos == "NOUN" and phrase.head.id > 1 and text_of(phrase)[0].isupper() and swap.text.islower():
        return ""
    if f"swap: {OPPOSITE}" in swap.signs:
        return "an opposite"
    if f"swap: {FAMILY}" in swap.signs:
        return "one of a family"
    fair = _has_a_number(phrase) and swap.signs.get("swap: swaps a number") and _is_fair(phrase, swap.text)
    return "another number" if fair else ""


def _may_be_swapped(phrase: Stretch) -> bool:
    """Tell whether a phrase is worth a search. Another common noun mostly makes nonsense, and so does a person."""
    sentence, head, words = phrase
    if _has_a_number(phrase) or head.upos == "ADJ":
        return True
    kind = kind_of(sentence.labels, head)
    if head.upos == "PROPN":
        return kind != Kind.PERSON
    return kind == Kind.TIME and len(lemmas_of(words)) == 1


def _by_an_option(statements: StatementList, statement: Statement) -> Iterator[Falsehood]:
    """Put a wrong option into a gap. Each word is swapped once, in its shortest phrase."""
    document, start = statements.document, statement.sentence.tree.start
    around = document.text[max(0, start - NEAR) : start + NEAR].casefold()
    done: set[int] = set()
    for phrase in sorted(filter(_may_be_swapped, noun_phrases(statement)), key=lambda one: len(one.words)):
        if not done.isdisjoint(word.id for word in phrase.words) or not _is_refutable(statement, phrase):
            continue
        if not (gap := gap_at(statements, statement, phrase, {})):
            continue
        swaps = [(swap.text.casefold() in around, swap) for swap in swaps_for(document, gap)]
        for in_the_text, swap in sorted(swaps, key=lambda one: not one[0] or _has_a_number(phrase)):
            if sort := _sort_of(phrase, swap):
                done.update(word.id for word in phrase.words)
                text = gap.pair.question.replace(BLANK, swap.text).removesuffix(statements.stop)
                yield Falsehood(text, phrase, sort, {**swap.signs, f"swap for {sort} of the text": in_the_text})
                break


def falsehoods_of(statements: StatementList, statement: Statement) -> Iterator[Falsehood]:
    """Give a claim's false versions."""
    made = (
        *_of_the_subject(statements, statement),
        *_by_a_reversal(statements, statement),
        *islice(_by_an_option(statements, statement), MOST_OPTIONS),
    )
    return iter({one.text.casefold(): one for one in reversed(made) if one.text}.values())
