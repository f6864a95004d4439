"""Writes the part of a new pack's grammar that is learnt from its seeds and its text."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from quinductor_core.analysis import grammar
from quinductor_core.authoring.parses import Parses, parse_examples
from quinductor_core.authoring.project import as_toml
from quinductor_core.authoring.question_words import Compared, asks_in_place, compare, question_words
from quinductor_core.datasets.reading import Example
from quinductor_core.documents.decoding import read_text
from quinductor_core.methods.clause.induction.targets import features_of
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.parsing.text_parser import TextParser
from quinductor_core.storage.atomic_write import atomic_write
from quinductor_core.trees.spelling import shared_letters
from quinductor_core.trees.tree import Tree, Word

_LINE = re.compile(r"^# `quinductor pack build` rewrites all below this line.*\n", re.MULTILINE)
_IN_PLACE = re.compile(r"^in_place *=.*", re.MULTILINE)
_YEAR = re.compile(r"\b(?:1\d|20)\d\d\b")
# A language has cases if so many of its nouns are in another than these.
CASE_SHARE, _COMMON_CASES = 0.2, {"Case=Nom", "Case=Gen"}
PAGE_SENTENCES = 200
# An adposition that is among the commonest has other uses than to give a reason.
COMMON_MARKERS = 8


def is_learning(pack: LanguagePack) -> bool:
    """Tell whether a pack's grammar has a part that the build rewrites."""
    path = pack.folder / grammar.FILE
    return path.is_file() and bool(_LINE.search(read_text(path)))


def _rewrite(remark: str, guards: Collection[str], features: str) -> Iterator[str]:
    if guards:
        yield f"# {remark}\n[[rewrites]]\nwhen = {as_toml(sorted(guards))}\nfeatures = {as_toml(features)}\n"


_IN_PLACE_PARTS = (
    *_rewrite(
        "A question in place keeps to its own clause.",
        [
            "n.rel is conj|parataxis, n.pos is VERB, n.head.pos is VERB",
            "n.rel is conj|parataxis, n.nsubj exists",
            "n.rel is cc|discourse, n.head.nsubj exists",
        ],
        "Beside=Yes",
    ),
    *_rewrite(
        "It needs a subject.",
        ["n.pos is VERB|ADJ, n.nsubj not_exists, n.nsubj:pass not_exists, n.rel is root"],
        "Beside=Alone",
    ),
    *_rewrite(
        "So does a later clause.",
        ["n.morph has Beside=Yes, n.nsubj not_exists, n.nsubj:pass not_exists"],
        "Beside=Alone,Yes",
    ),
)


def _has_cases(trees: Sequence[Tree]) -> bool:
    nouns = [word for tree in trees for word in tree.words if word.upos == "NOUN"]
    marked = sum("Case=" in word.feats and word.features.isdisjoint(_COMMON_CASES) for word in nouns)
    return marked > CASE_SHARE * len(nouns)


def _phrase(one: Compared) -> str:
    return " ".join(word.form.lower() for word in one.new)


def _children(tree: Tree, word: Word, *relations: str) -> list[Word]:
    return [child for child in tree.children(word) if child.deprel in relations]


def _clause_guard(one: Compared) -> str | None:
    """Describe a clause as an answer by its conjunctions."""
    marks = _children(one.example.sentence, one.head, "mark")
    if one.head.deprel != "advcl" or not marks:
        return None
    tests = [f"n.mark.lemma is {as_toml(mark.lemma.lower())}" for mark in marks]
    tests += [f"n.mark/{len(marks) + 1} not_exists"]
    if not _children(one.example.sentence, one.head, "nsubj", "nsubj:pass") and "VerbForm=Inf" in one.head.features:
        tests += ["n.morph has VerbForm=Inf"]
    return ", ".join(["n.rel is advcl", *tests])


def _reason_guard(one: Compared, common: Collection[str]) -> str | None:
    """Describe a phrase such as "because of the rain", so that its first word alone does not make a reason."""
    tree = one.example.sentence
    markers = _children(tree, one.head, "case")
    if not markers:
        return None
    tests = [f"n.case.lemma is {as_toml(marker.lemma.lower())}" for marker in markers]
    fixed = _children(tree, markers[0], "fixed")
    tests += [f"n.case.fixed.form is {as_toml(word.form.lower())}" for word in fixed]
    if not fixed and all(marker.lemma.lower() in common for marker in markers):
        if not _children(tree, one.head, "nmod"):
            return None
        tests += [f"n.form is {as_toml(one.head.form.lower())}", "n.nmod exists"]
    return ", ".join(["n.rel is obl", *tests])


def _adverbials(examples: Sequence[Compared], trees: Sequence[Tree]) -> Iterator[str]:
    """Sort clauses by how they are asked for. "When" is what asks for years, and "why" what asks for most others."""
    dated = {_phrase(one) for one in examples if any(_YEAR.search(word.form) for word in one.example.answer)}
    clauses = [(one, guard) for one in examples if (guard := _clause_guard(one))]
    others = Counter(_phrase(one) for one, guard in clauses if _phrase(one) not in dated and "Inf" not in guard)
    why = {phrase for phrase, _ in others.most_common(1)}
    guards: dict[str, set[str]] = defaultdict(set)
    for one, guard in clauses:
        phrase = _phrase(one)
        asked = (
            "When" if phrase in dated else "WhatFor" if "VerbForm=Inf" in guard else "Why" if phrase in why else "How"
        )
        guards[asked].add(guard)
    markers = Counter(word.lemma.lower() for tree in trees for word in tree.words if word.deprel == "case")
    common = [lemma for lemma, count in markers.most_common(COMMON_MARKERS) if count > 1]
    reasons = (one for one in examples if _phrase(one) in why and one.head.deprel.startswith("obl"))
    guards["Why"].update(filter(None, (_reason_guard(one, common) for one in reasons)))
    for asked, own in sorted(guards.items()):
        yield from _rewrite("The examples ask for these in one way.", own, f"Asked={asked}|Case=")


def _change(word: Word, form: str) -> tuple[str, str]:
    """Give the pattern and the replacement that change a word's ending, or else the whole of a short word."""
    old = word.form.lower()
    kept = shared_letters(old, form) - 1
    return (f"(.*){re.escape(old[kept:])}", rf"\1{form[kept:]}") if kept > 0 else (re.escape(old), form)


def _agreement(word: Word) -> str:
    """Give a guard for the verbs with a word's gender and number, or "" if it shows neither."""
    own = "|".join(features_of(word, ("Gender=", "Number=")))
    return own and f"n.pos is_not NOUN|PROPN, n.morph has {own}"


def _inflections(examples: Sequence[Compared], asking: Collection[str]) -> Iterator[str]:
    """Learn how a verb changes when a question word becomes its subject.

    If every verb of some gender and number changes, one that fits no pattern is not asked about.
    """
    changes: dict[str, dict[str, set[tuple[str, str]]]] = defaultdict(lambda: defaultdict(set))
    kept: dict[str, set[str]] = defaultdict(set)
    for one in (one for one in examples if one.head.deprel.startswith("nsubj")):
        changed = dict(one.changed)
        for subject in [form for word in one.new if (form := word.form.lower()) in asking][:1]:
            for word in filter(_agreement, one.example.sentence.words):
                if word in changed:
                    changes[subject][_agreement(word)].add(_change(word, changed[word]))
                elif word.upos in ("VERB", "AUX"):
                    kept[subject].update(word.features)
    for number, (subject, own) in enumerate(sorted(changes.items()), 1):
        rules = [[guard, sorted(pairs, key=lambda pair: (-len(pair[0]), pair))] for guard, pairs in sorted(own.items())]
        always = (guard for guard in sorted(own) if not kept[subject].issuperset(guard.rpartition(" ")[2].split("|")))
        rules += [[guard, [(".*", "")]] for guard in always]
        lines = "".join(f"  {as_toml(rule)},\n" for rule in rules)
        yield f"[inflections.agreement{number}]\nafter = {as_toml([subject])}\nchecked = true\nrules = [\n{lines}]\n"


def learn_grammar(pack: LanguagePack, seeds: Sequence[Example], page: str) -> str:
    """Rewrite the learnt part of a pack's grammar, and say what was learnt."""
    reader = TextParser(*pack_and_settings(pack, parser=pack.manifest.parser.name))
    parses = Parses(reader)
    examples = [compare(one) for one in parse_examples(seeds, parses, Counter())]
    sentences = [page[start:end] for start, end in reader.sentence_spans(page)[:PAGE_SENTENCES]]
    trees = [*filter(None, parses.trees(sentences).values()), *(one.example.sentence for one in examples)]
    asking, in_place = question_words(examples), asks_in_place(examples)
    if not asking:
        return "No example's question has a word that its sentence lacks, so no question word was learnt."
    parts = [
        f"interrogative = {as_toml(' '.join(asking))}\n",
        *_rewrite("No question word depends on case.", [] if _has_cases(trees) else ["n.pos is_not PUNCT"], "Case="),
        *(_IN_PLACE_PARTS if in_place else ()),
        *_adverbials(examples, trees),
        *_inflections(examples, asking),
    ]
    text = read_text(pack.folder / grammar.FILE)
    line = _LINE.search(text)
    assert line
    kept = _IN_PLACE.sub(f"in_place = {as_toml(in_place)}", text[: line.end()], count=1)
    with atomic_write(pack.folder / grammar.FILE) as partial:
        partial.write_text(kept + "\n".join(parts), encoding="utf-8", newline="\n")
    place = "stand where their answers stood" if in_place else "move, as the examples show"
    return f"The question words are {', '.join(asking)}. They {place}."
