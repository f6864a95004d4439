"""A candidate's features. All but one name only UD's categories and the grammar's labels, so they carry over."""

from collections.abc import Iterator
from math import log1p

from quinductor_core.analysis.kinds import kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, Sentence, base
from quinductor_core.methods.clause.scoring.interrogatives import InterrogativeTable, answer_traits
from quinductor_core.templates.candidate import Candidate, answer_head, source_words
from quinductor_core.trees.marks import COLONS, COMMAS, DOUBLE_MARKS, SEMICOLONS
from quinductor_core.trees.tree import Word

Feature = tuple[str, float]

_SUSPECT_RELATIONS = frozenset({"dep", "orphan", "list", "goeswith", "dislocated", "reparandum", "vocative"})
_ATTRIBUTES = frozenset({"nmod", "amod", "acl", "det", "compound", "flat", "nummod", "conj"})
_LINKS = frozenset({"ADP", "CCONJ", "SCONJ"})
_CLAUSAL = frozenset({"acl", "advcl", "ccomp", "xcomp", "csubj"})
_POINTING = frozenset({Label.ANAPHOR, Label.POSSESSIVE})


def interrogative_of(candidate: Candidate, table: InterrogativeTable) -> str:
    """Give the interrogative among a candidate's constants. It may have an ending, or a particle without a space."""
    constants = [piece.text.lower() for piece in candidate.question if piece.word is None]
    whole = (word for word in constants if word in table.totals)
    stems = (word[:end] for word in constants for end in range(len(word), 0, -1) if word[:end] in table.totals)
    return next(whole, None) or next(stems, next(iter(constants), ""))


def _role(candidate: Candidate, head: Word) -> str:
    anchor = candidate.anchor
    if head is anchor:
        return "event" if candidate.context.signs and anchor.upos == "VERB" else "predicate"
    if head.id == anchor.head or base(head) == "nsubj":
        return "subject"
    return "agent" if head.deprel == "obl:agent" else base(head)


def _of_the_answer(candidate: Candidate, sentence: Sentence, head: Word, role: str) -> Iterator[Feature]:
    words, anchor = source_words(candidate.answer), candidate.anchor
    markers = sentence.dependents(head, "case")
    stranded = any(marker in source_words(candidate.question) for marker in markers)
    yield f"answer is {role}", 1
    yield f"answer is {role} of kind {kind_of(sentence.labels, head) or 'none'}", 1
    yield "answer length", log1p(len(words))
    yield "answer is very long", len(words) > 18
    yield "answer is one common noun", len(words) == 1 and head.upos == "NOUN"
    yield "answer is headed by an adjective or adverb", head.upos in ("ADJ", "ADV")
    yield "answer is vague", sentence.has(head, Label.VAGUE) or sentence.marked(head, Label.VAGUE)
    yield "answer is a light noun", sentence.has(head, Label.LIGHT) and head.upos == "NOUN"
    yield "answer holds a pronoun", any(sentence.labels[word.id] & _POINTING for word in words)
    yield "answer holds a clause", any(base(word) in _CLAUSAL for word in words if word is not head)
    yield "answer is under another verb", head.head != anchor.id and role in ("obj", "obl")
    yield (
        "answer lost a dependent",
        any(one not in words and one.upos != "PUNCT" for one in sentence.dependents(head, "acl", "appos", "nmod")),
    )
    yield "answer is a comparative", any("Degree=Cmp" in word.features for word in sentence.dependents(head, "amod"))
    yield "adposition is stranded", stranded
    yield "adposition is stranded far from its verb", stranded and markers[0].id - head.head not in (1, 2)
    yield "answer was fronted", role in ("obl", "obj", "advcl", "ccomp") and head.id < anchor.id
    after = sentence.tree.words[words[-1].id : words[-1].id + 1]
    yield "object is followed by an adposition", role == "obj" and bool(after) and after[0].upos in ("ADP", "SCONJ")
    yield "answer ends at punctuation", not after or after[0].upos == "PUNCT"
    yield (
        "question goes on after the answer",
        role != "subject" and any(w.id > words[-1].id for w in source_words(candidate.question) if w.id > anchor.id),
    )
    others = [one for one in sentence.dependents(anchor, base(head)) if one is not head]
    yield (
        "another adverbial has the answer's kind",
        role in ("obl", "advcl")
        and any(kind_of(sentence.labels, one) == kind_of(sentence.labels, head) for one in others),
    )


def _of_the_question(candidate: Candidate, sentence: Sentence, role: str) -> Iterator[Feature]:
    words, anchor = source_words(candidate.question), candidate.anchor
    content = [word for word in words if word.upos in CONTENT_TAGS]
    parts = [word for word in words if word.head == anchor.id]
    yield "question length", log1p(len(words))
    yield "question is very long", len(words) > 20
    yield "question has two content words or fewer", len(content) <= 2
    yield "question has a name", any(word.upos == "PROPN" for word in words)
    yield "question's vague words", sum(sentence.has(word, Label.VAGUE) for word in words)
    yield (
        "question has a pronoun",
        any(word.upos == "PRON" and not sentence.has(word, Label.RELATIVE) for word in words),
    )
    yield "question's punctuation", log1p(sum(word.upos == "PUNCT" and word.form != "-" for word in words))
    yield "question's subordinate clauses", sum(base(word) in _CLAUSAL for word in words if word is not anchor)
    yield (
        "question keeps one adverbial clause and asks for another",
        role == "advcl" and any(base(word) == "advcl" for word in parts),
    )
    yield "question's obliques", sum(base(word) == "obl" for word in parts)
    yield "question's adverbs", sum(base(word) == "advmod" for word in parts)
    yield "question has a coordination", any(word.deprel == "conj" for word in words if word is not anchor)
    yield (
        "question moves a fronted phrase",
        any(
            base(word) in ("obl", "advmod", "advcl", "obj")
            and word.id < min([anchor.id, *(one.id for one in sentence.dependents(anchor, "nsubj", "aux", "cop"))])
            for word in parts
        ),
    )
    yield (
        "question has nothing beside subject and verb",
        not any(base(word) in ("obj", "obl", "xcomp", "ccomp", "advcl", "nmod") for word in parts),
    )
    yield "question ends in a function word", bool(words) and words[-1].upos in ("CCONJ", "SCONJ", "DET", "AUX", "PART")
    for subject in sentence.dependents(anchor, "nsubj") if role != "subject" else ():
        phrase = [word for word in sentence.tree.subtree(subject) if word in words]
        yield (
            "subject is a bare common noun",
            subject.upos == "NOUN" and sum(w.upos in CONTENT_TAGS for w in phrase) == 1,
        )
        yield "subject is no noun", subject.upos not in ("NOUN", "PROPN", "PRON")
        yield "subject is a light noun", sentence.has(subject, Label.LIGHT)
        yield "subject is long", len(phrase) > 9
        yield "subject follows its verb", subject.id > anchor.id
        yield (
            "subject is indefinite",
            any("Definite=Ind" in word.features for word in sentence.dependents(subject, "det")),
        )


def _of_the_clause(candidate: Candidate, sentence: Sentence, head: Word, role: str) -> Iterator[Feature]:
    tree, anchor = sentence.tree, candidate.anchor
    used = {word.id for word in source_words(candidate.question + candidate.answer)}
    helpers = sentence.dependents(anchor, "aux", "cop")
    finite = helpers[0] if helpers else anchor
    copular = bool(sentence.dependents(anchor, "cop"))
    determined = {feature for word in (anchor, *sentence.dependents(anchor, "det")) for feature in word.features}
    yield f"clause is {base(anchor)}", 1
    yield (
        "clause is about a noun inside another phrase",
        base(anchor) in ("acl", "appos") and base(tree.words[anchor.head - 1]) == "nmod",
    )
    yield "clause borrows its subject", anchor.deprel == "conj" and not sentence.dependents(anchor, "nsubj")
    yield f"copular clause asks for its {role}", copular
    yield f"adjective's clause asks for its {role}", copular and anchor.upos == "ADJ"
    yield f"definite predicate asks for its {role}", copular and "Definite=Def" in determined
    yield f"light verb asks for its {role}", sentence.has(anchor, Label.LIGHT)
    yield "subject is asked for and follows its verb", role == "subject" and head.id > anchor.id
    yield f"passive asks for its {role}", "Voice=Pass" in anchor.features
    yield "clause is passive", "Voice=Pass" in anchor.features
    yield "clause has several auxiliaries", len(helpers) > 1
    plural = role == "subject" and ("Number=Plur" in finite.features)
    yield "plural verb after a question word", plural and (finite is not anchor or "Tense=Pres" in finite.features)
    numbers = [
        {one for one in word.features if one.startswith("Number=")}
        for word in (finite, *sentence.dependents(anchor, "nsubj")[:1])
        if not sentence.dependents(word, "conj") or word is finite
    ]
    yield "subject and verb disagree", len(numbers) == 2 and all(numbers) and numbers[0] != numbers[1]
    dropped = [word for word in tree.children(anchor) if word.id not in used]
    yield "a subordinate clause was dropped", any(base(word) in ("advcl", "acl") for word in dropped)
    yield "an oblique was dropped", any(base(word) in ("obl", "nmod") for word in dropped)
    yield (
        "the verb is joined to the next one",
        any(word.deprel == "conj" and 0 < word.id - anchor.id <= 2 for word in dropped)
        or (anchor.deprel == "conj" and anchor.id - anchor.head <= 2),
    )
    yield "clause has two objects", len(sentence.dependents(anchor, "obj", "iobj", "ccomp")) > 1
    yield (
        "clause has an open complement",
        bool(sentence.dependents(anchor, "xcomp")) and head.head == anchor.id and role == "obj",
    )
    yield "sentence length", log1p(len(tree.words))
    yield "share of the sentence used", len(used) / len(tree.words)
    yield "sentence has no final stop", tree.words[-1].upos != "PUNCT"
    yield "sentence starts in lower case", tree.text[:1].islower()
    yield "sentence has a colon", any(word.form in COLONS or word.form in SEMICOLONS for word in tree.words)
    yield "sentence has quotes", any(word.form in DOUBLE_MARKS for word in tree.words)
    yield (
        "tree has a suspect part",
        any(base(word) in _SUSPECT_RELATIONS or word.upos == "X" for word in tree.words if word.id in used),
    )


def _of_the_gap(candidate: Candidate, sentence: Sentence, head: Word) -> Iterator[Feature]:
    """Give the signs of a badly cut answer, and of a question phrase that a pack uses well or badly."""
    words, asked = source_words(candidate.answer), source_words(candidate.question)
    phrase = " ".join(piece.text for piece in candidate.question if piece.word is None)
    before = next((word for word in reversed(asked) if word.id < words[0].id), None)
    yield f"asks '{phrase}' for kind {kind_of(sentence.labels, head)}", 1
    yield f"word before the answer is {before.upos if before else 'none'}", 1
    yield "word before the answer is an attribute", bool(before and base(before) in _ATTRIBUTES)
    ids = {word.id for word in asked}
    yield "a function word lost what follows it", any(one.upos in _LINKS and one.id + 1 not in ids for one in asked)
    yield "answer holds a topic", any(sentence.has(word, Label.TOPIC) for word in words if word is not head)
    yield "answer holds a comma", any(word.form in COMMAS for word in words[:-1])
    yield "answer is a name", head.upos == "PROPN"
    yield "question has several subjects", sum(base(word) == "nsubj" for word in asked) > 1
    yield "question has several topics", sum(sentence.has(word, Label.TOPIC) for word in asked) > 1
    yield "clause has no subject", not any(base(word) == "nsubj" for word in (*words, *asked))


def _of_the_understanding(candidate: Candidate, sentence: Sentence, head: Word, role: str) -> Iterator[Feature]:
    """Give what the annotators add. A grammar of format 1 has none of it."""
    if not candidate.context.signs:
        return
    yield from candidate.context.signs
    guess = next((one.removeprefix("Guess=") for one in head.features if one.startswith("Guess=")), "none")
    sure = "sure" if "Sure=Yes" in head.features else "unsure"
    yield f"answer of kind {kind_of(sentence.labels, head) or 'none'} is a {sure} guess of {guess}", 1
    yield "clause is denied", sentence.marked(candidate.anchor, Label.NEGATION)
    inserted = [word for word in sentence.tree.children(candidate.anchor) if word.start == word.end]
    yield "clause is an instruction", any(word.form for word in inserted)
    asked = source_words(candidate.question)
    yield (
        "subject is left unsaid",
        role != "subject" and any(base(one) == "nsubj" and one not in asked for one in inserted),
    )


def all_features(candidate: Candidate, table: InterrogativeTable) -> list[Feature]:
    """Give every feature that applies to a candidate."""
    sentence = Sentence(candidate.tree, candidate.labels)
    head = answer_head(candidate)
    role = _role(candidate, head)
    traits = answer_traits(sentence, head)
    fit = table.probability(interrogative_of(candidate, table), traits)
    return [
        ("fit of the question word", fit),
        (f"fit of the question word for kind {kind_of(sentence.labels, head)}", 2 * fit - 1),
        ("examples with this verb and role", log1p(table.familiarity(traits[-1])) * (role != "predicate")),
        *_of_the_answer(candidate, sentence, head, role),
        *_of_the_question(candidate, sentence, role),
        *_of_the_clause(candidate, sentence, head, role),
        *_of_the_gap(candidate, sentence, head),
        *_of_the_understanding(candidate, sentence, head, role),
    ]


def features(candidate: Candidate, table: InterrogativeTable) -> dict[str, float]:
    """Give the features that are not zero."""
    return {name: float(value) for name, value in all_features(candidate, table) if value}
