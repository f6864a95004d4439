"""What tells whether a teacher would keep an item. Only UD's categories and the grammar's labels are named."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from math import log, log1p

from quinductor_core.analysis.findings import Stretch
from quinductor_core.analysis.kinds import KIND, kind_of
from quinductor_core.analysis.labels import Label
from quinductor_core.analysis.sentence import CONTENT_TAGS, base
from quinductor_core.analysis.terms import terms_of
from quinductor_core.items.draft import Draft, Shown, span_of, text_of
from quinductor_core.ranking.meanings import Sign
from quinductor_core.ranking.profile import Profile
from quinductor_core.trees.tree import ancestors, feature_set

_MARKED = frozenset(
    [Label.FIXED, Label.LIGHT, Label.VAGUE, Label.NEGATION, Label.SUPPOSITION, Label.CONDITION, Label.REPORTING]
)
_MARKED_IN_PRINT = _MARKED | {Label.ANAPHOR, Label.POSSESSIVE, Label.ASIDE, Label.UNASKED, Label.CONSEQUENCE}
_TELLING = frozenset({"flat", "compound", "amod", "nmod", "acl", "nummod", "appos"})


def _of_its_grammar(answer: Stretch) -> Iterator[Sign]:
    sentence, head, words = answer
    tree, above, ids = sentence.tree, sentence.tree.parent(head), {word.id for word in words}
    yield f"phrase is {head.upos}", 1
    yield f"phrase is {base(head)} under {above.upos if above else 'nothing'}", 1
    yield f"phrase is {head.upos} as {base(head)}", 1
    yield f"phrase is of kind {kind_of(sentence.labels, head) or 'none'}", 1
    yield "phrase's content words", log1p(sum(word.upos in CONTENT_TAGS for word in words))
    yield "phrase's longest word", log(max(len(word.form) for word in words) or 1)
    yield "phrase has digits", any(word.form[:1].isdigit() for word in words)
    yield "phrase has a name", any(word.upos == "PROPN" for word in words)
    yield "phrase is plural", "Number=Plur" in head.features
    yield "phrase is quoted", head.id in sentence.quoted
    yield "phrase is a predicate", bool(sentence.dependents(head, "cop"))
    yield "phrase's depth", log1p(sum(1 for _ in ancestors(tree, head)))
    yield "phrase's words", log(len(words))
    yield from ((f"phrase is within {base(word)}", 1) for word in ancestors(tree, head))
    whole = [word for word in tree.subtree(head) if word.upos in CONTENT_TAGS]
    yield "phrase's share of all that hangs on it", sum(word.id in ids for word in whole) / max(1, len(whole))
    first = above if above and base(head) == "conj" else head
    yield "phrase's list's length", log1p(len(sentence.dependents(first, "conj")))
    for child in tree.children(head):
        yield f"phrase {'has' if child.id in ids else 'leaves out'} its {base(child)}", 1
        yield "phrase is definite", "Definite=Def" in child.features
    for label in sentence.labels[head.id] & _MARKED:
        yield f"phrase is {label}", 1
    if above:
        for label in sentence.labels[above.id] & _MARKED:
            yield f"phrase is under {label}", 1
        yield f"phrase's head is {base(above)}", 1
        yield "phrase's head has another like it", len(sentence.dependents(above, base(head))) > 1
        yield from ((f"phrase stands beside {base(one)}", 1) for one in tree.children(above) if one is not head)
    after = tree.words[words[-1].id : words[-1].id + 1]
    yield f"phrase is followed by {after[0].upos if after else 'nothing'}", 1


def _of_its_weight(answer: Stretch, profile: Profile) -> Iterator[Sign]:
    sentence, head, words = answer
    number, stretch, text = profile.numbers[sentence], profile.stretch(sentence), text_of(answer)
    places = [profile.near(term, sentence) for term in terms_of(sentence, words)] or [[number]]
    whole = set(places[0]).intersection(*places[1:]) or {number}
    most = max(map(len, places))
    yield "phrase's mentions", log(len(whole))
    yield "phrase stands only here", len(whole) == 1
    yield "phrase is first mentioned here, and recurs", min(whole) == number and len(whole) > 1
    yield "phrase's commonest word", log(max(1, most))
    yield "phrase is the text's hero or topic", min(1, len(whole) / stretch.most)
    yield "phrase is in the first sentence", 0 in whole and number > 0
    yield "phrase is in its heading", head.lemma.lower() in profile.heading(sentence)
    if own := [other for term in terms_of(sentence, [head]) for other in profile.near(term, sentence)]:
        yield "phrase's noun's earlier mentions", log1p(sum(other < number for other in own))
        yield "phrase's noun's later mentions", log1p(sum(other > number for other in own))
        yield "phrase's noun is in the sentence before", number - 1 in own
    yield "phrase's repeats, letter for letter", log(max(1, stretch.text.count(text.lower())))
    yield "phrase's characters", log1p(len(text))
    yield "phrase is bold", profile.is_bold(*span_of(words))
    kind = kind_of(sentence.labels, head)
    alike = (word for word in sentence.tree.words if word.upos == head.upos and word not in words)
    yield "phrase's fellows in its sentence", log1p(sum(kind_of(sentence.labels, word) == kind for word in alike))


def _of_what_is_printed(draft: Draft, profile: Profile) -> Iterator[Sign]:
    """Look the item up in the text, as a pupil would: does it lead to its own sentence, and to no other?"""
    sentence, words = draft.sentence, [word for one in draft.shown for word in one.words]
    terms = set[str]().union(*(terms_of(one.sentence, one.words) for one in draft.shown))
    number, stretch = profile.numbers[sentence], profile.stretch(sentence)
    counts = [stretch.counts.get(term, 0) for term in sorted(terms)]
    hits = Counter(chain.from_iterable(profile.near(term, sentence) for term in terms))
    hits.pop(number, None)
    best = max(hits.values(), default=0)
    yield "item's terms", log1p(len(terms))
    yield "item's terms in the likeliest other sentence", best / (len(terms) + 0.5)
    yield "item's terms that recur", sum(map(log, filter(None, counts))) / (len(terms) + 1)
    yield "item names the text's topic", max(counts, default=0) / stretch.most
    if draft.answer and 2 * best >= len(terms) > 0:
        sought = terms_of(draft.answer.sentence, draft.answer.words)
        rivals = [sought <= profile.terms[other] for other, count in hits.items() if count == best]
        yield "another sentence that fits has the same answer", any(rivals)
        yield "another sentence that fits has another answer", not all(rivals)
    tags = [word.upos for word in words]
    for tag in set(tags):
        yield f"item's {tag} words", log1p(tags.count(tag))
    for relation in set(map(base, words)):
        yield f"item has {relation}", 1
    for label in set[str]().union(*(one.sentence.labels_of(one.words) for one in draft.shown)):
        if label.startswith(KIND):
            yield f"item has a word of kind {label.removeprefix(KIND)}", 1
        elif label in _MARKED_IN_PRINT:
            yield f"item has {label}", 1
    hidden = draft.answer.words if draft.answer and draft.answer.sentence is sentence else ()
    yield "item's share of its sentence", (len(draft.shown[0].words) + len(hidden)) / len(sentence.tree.words)
    features = list(chain.from_iterable(feature_set(word.feats) for word in words))
    yield "item's definite nouns", log1p(features.count("Definite=Def"))
    yield "item speaks of I or you", "Person=1" in features or "Person=2" in features
    yield "item's characters", log1p(len(draft.pair.question))


def _of_its_nouns(draft: Draft, profile: Profile) -> Iterator[Sign]:
    """Count the printed noun phrases by how well they say what they mean: "the city", "Dunn", "Margaret Dunn"."""
    counts, local = defaultdict[str, int](int), 0.0
    for sentence, words in draft.shown:
        ids = {word.id for word in words}
        for word in words:
            if word.upos == "NUM":
                counts["a year" if len(word.form) == 4 and word.form.isdigit() else "a number"] += 1
            if word.upos not in ("NOUN", "PROPN") or base(word) in ("flat", "compound"):
                continue
            below = [one for one in sentence.tree.children(word) if one.id in ids]
            told = not _TELLING.isdisjoint(map(base, below))
            definite = any("Definite=Def" in one.features for one in (word, *below))
            shape = f"a {'full' if told else 'bare'} {'definite ' * definite}{word.upos}"
            counts[shape] += 1
            counts[f"{shape} of kind {kind_of(sentence.labels, word) or 'none'}"] += 1
            if base(word) == "nsubj":
                counts[f"{shape} as subject"] += 1
            if word.upos == "PROPN":
                local += profile.stretch(sentence).counts[next(iter(terms_of(sentence, [word])), "")] > 2
        counts["the future"] += any("Tense=Fut" in word.features for word in words)
    yield from ((f"item has {name}", log1p(count)) for name, count in counts.items())
    yield "item's names that the text keeps using", log1p(local)


def _of_the_parse(name: str, parts: Sequence[Shown]) -> Iterator[Sign]:
    chances: list[float] = []
    for sentence, words in parts:
        chances += (
            sentence.vectors.sureness([word for word in words if word.upos != "PUNCT"]) if sentence.vectors else []
        )
    if chances:
        yield f"parser's doubt about {name}", 1 - sum(chances) / len(chances)
        yield f"parser's greatest doubt about {name}", 1 - min(chances)


def _of_its_sentences(draft: Draft, profile: Profile) -> dict[str, float]:
    about = draft.shown[: len(draft.pair.parts)]
    if len(about) < 2:
        return profile.signs(draft.sentence)
    means: dict[str, float] = defaultdict(float)
    for sentence, _ in about:
        for name, value in profile.signs(sentence).items():
            means[name] += value / len(about)
    return means


def all_signs(draft: Draft, profile: Profile) -> dict[str, float]:
    """Give an item's signs that are not zero."""
    signs = [(f"item is a {draft.pair.type}", 1.0), *draft.signs.items(), *_of_what_is_printed(draft, profile)]
    signs += [*_of_its_nouns(draft, profile), *_of_the_parse("what is printed", draft.shown)]
    if answer := draft.answer:
        signs += [*_of_its_grammar(answer), *_of_its_weight(answer, profile)]
        signs += _of_the_parse("the phrase", [Shown(answer.sentence, answer.words)])
    if meanings := profile.stretch(draft.sentence).meanings:
        signs += meanings.signs(draft)
    if draft.candidate:
        score = min(0.99, max(0.01, draft.pair.score))
        signs += [("question's score", log(score / (1 - score)))]
    return {name: float(value) for name, value in signs if value} | _of_its_sentences(draft, profile)
