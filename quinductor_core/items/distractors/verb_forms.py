"""Writes one clause in the form of another: with its verb's form and place, and with its references named."""

from collections.abc import Sequence

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import base, entity_of
from quinductor_core.items.distractors.phrases import Phrase, feature, folded, tensed_verb
from quinductor_core.items.distractors.rightness import Asked
from quinductor_core.items.distractors.rules import OptionRules, rules_of
from quinductor_core.items.types.statement import Statement, spelt_out
from quinductor_core.packs.pack import style_of
from quinductor_core.trees.tree import Word


def _text(phrase: Phrase, words: Sequence[Word], asked: Asked, document: AnalysedDocument) -> str:
    """Write some of a clause's words, or give "" if one points at what the reader cannot know."""
    known = [entity_of(asked.answer.sentence, word) for word in asked.answer.words if word.upos == "PRON"]
    statement = spelt_out(Statement(phrase.sentence, phrase.head, words), style_of(document.pack), filter(None, known))
    speaks = any(not word.features.isdisjoint(("Person=1", "Person=2")) for word in asked.sentence.tree.words)
    strangers = not speaks and any(not word.features.isdisjoint(("Person=1", "Person=2")) for word in words)
    return "" if strangers or any(word.form for word in statement.loose) else statement.text


def _finite(phrase: Phrase) -> Word | None:
    verb = tensed_verb(phrase.sentence, phrase.head)
    return verb if verb in phrase.body else None


def _subject(phrase: Phrase) -> list[Word]:
    return [word for word in phrase.dependents("nsubj") if word.start < word.end]


def _with_the_ending(answer: Phrase, text: str, rules: OptionRules) -> str:
    """Give a clause that ends in its verb the answer's ending, by the first pattern that both have."""
    own = answer.between(answer.body[0].start, answer.body[-1].end)
    for pattern in rules.verb_endings:
        if (wanted := pattern.search(own)) and (found := pattern.search(text)):
            return text[: found.start()] + wanted[0]
    return ""


def _finite_text(answer: Phrase, phrase: Phrase, asked: Asked, document: AnalysedDocument) -> str:
    wanted, verb, words = _finite(answer), _finite(phrase), list(phrase.body)
    if not (wanted and verb) or feature(wanted, "Mood") != feature(verb, "Mood"):
        return ""
    if feature(wanted, "Tense") != feature(verb, "Tense") and feature(wanted, "Tense") == "Pres":
        return ""
    subjects, agrees = (
        _subject(phrase),
        all(feature(wanted, name) == feature(verb, name) for name in ("Number", "Person")),
    )
    if (not subjects and (_subject(answer) or not agrees)) or (subjects and not (_subject(answer) or answer.marker)):
        return ""
    leads = not subjects or words[0] in phrase.sentence.tree.subtree(subjects[0])
    if (
        leads != (not _subject(answer) or answer.body[0] in answer.sentence.tree.subtree(_subject(answer)[0]))
        and not leads
    ):
        return ""
    if rules_of(document.pack).verb_last and bool(answer.marker) != (verb is words[-1]):
        loose = any(base(word) in ("compound", "xcomp", "ccomp", "acl") and word.id > verb.id for word in words)
        text = (
            ""
            if loose or not answer.marker
            else _text(phrase, [word for word in words if word is not verb], asked, document)
        )
        return text and f"{text} {verb.form}"
    # Some languages put an adverb before the verb in a subordinate clause, and after it in a main one.
    beside = phrase.sentence.tree.words[max(0, verb.id - 2) : verb.id + 1]
    moves = bool(answer.marker) != bool(phrase.marker) and any(base(word) == "advmod" for word in beside)
    return "" if moves else _text(phrase, words, asked, document)


def in_form_of(answer: Phrase, phrase: Phrase, asked: Asked, document: AnalysedDocument) -> str:
    """Write a clause's body so that it can stand for the answer's, or give ""."""
    rules, wanted, verb, words = rules_of(document.pack), answer.head, phrase.head, phrase.body
    if rules.verb_endings:
        has_a_party = bool(_subject(phrase) or phrase.dependents("obj"))
        same_parts = bool(_subject(answer)) == bool(_subject(phrase)) and has_a_party
        # The ending of a negated verb needs another stem.
        negated = [bool(one.sentence.marked(one.head, Label.NEGATION)) for one in (answer, phrase)]
        same_parts = same_parts and negated[0] == negated[1]
        return _with_the_ending(answer, _text(phrase, words, asked, document), rules) if same_parts else ""
    if _finite(answer):
        return _finite_text(answer, phrase, asked, document)
    if bool(_subject(answer)) != bool(_subject(phrase)) or wanted.upos != verb.upos:
        return ""
    if rules.verb_last and verb is not words[-1] and verb is not words[0]:
        return ""
    marks = [
        [folded(word.form) for word in one.dependents("mark", "aux", "cop") if word in one.body]
        for one in (answer, phrase)
    ]
    forms = [[feature(word, name) for name in ("VerbForm", "Tense", "InfForm", "Case")] for word in (wanted, verb)]
    if marks[0] == marks[1] and forms[0] == forms[1] and (verb is words[-1] or not rules.verb_last):
        return _text(phrase, words, asked, document)
    # Any deed can be written as a lemma, where the answer's verb is one.
    lemma = document.grammar.lemma(verb) if document.grammar else verb.lemma
    if folded(wanted.form) != folded(wanted.lemma) or verb is not words[0] or marks[1] or not lemma or _subject(phrase):
        return ""
    rest = _text(phrase, words[1:], asked, document) if phrase.dependents("obj") else ""
    separator = document.pack.manifest.punctuation.word_separator
    if rest and wanted is answer.body[-1] and rules.verb_last and not phrase.dependents("compound"):
        return separator.join([rest, *marks[0], lemma])
    opens = wanted is answer.body[0] and not (marks[0] or rules.verb_last)
    return lemma + separator + rest if rest and opens else ""
