"""Turns pairs into multiple-choice questions."""

from collections import Counter
from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.findings import Stretch
from quinductor_core.errors import UsageError
from quinductor_core.items.distractors.answers import Answers
from quinductor_core.items.distractors.chance import set_chance
from quinductor_core.items.distractors.entries import other_entries
from quinductor_core.items.distractors.option import Option
from quinductor_core.items.distractors.phrases import Phrase, folded
from quinductor_core.items.distractors.search import Search, distinct
from quinductor_core.items.distractors.usage import Usage
from quinductor_core.items.draft import Draft, located
from quinductor_core.items.pair import WITH_OPTIONS, Pair

MAX_CHOICES, MOST_SWAPS, LEAST_SWAP = 10, 3, 0.25
WEAK, WANTED_SHARE = 0.4, 0.8
# A search holds all that it found, and a long document has one for every gap. Only a usual text's are all kept.
KEPT_SEARCHES = 300


class Swap(NamedTuple):
    """A text that fits a gap's place and makes its statement false. `signs` tell how surely, for `ranking.worth`."""

    text: str
    signs: Mapping[str, float]


def check_choices(choices: int) -> None:
    """Refuse a number of options that no quiz can have."""
    if not isinstance(choices, int) or not 2 <= choices <= MAX_CHOICES:
        raise UsageError(f"The number of choices must be from 2 to {MAX_CHOICES}, not {choices!r}.")


def _searches(_: AnalysedDocument) -> dict[tuple[str, int, str], Search | None]:
    return {}


def _answer(document: AnalysedDocument, stretch: Stretch, text: str) -> Phrase | None:
    """Give an answer's words without the marks and unwritten words that its text lacks, if they then spell it."""
    words = list(stretch.words)
    for end, has in ((0, text.startswith), (-1, text.endswith)):
        while (word := words[end]) is not stretch.head and (
            word.start == word.end or (word.upos == "PUNCT" and not has(word.form))
        ):
            words.pop(end)
    words = list(stretch.sentence.tree.words[words[0].id - 1 : words[-1].id])
    place = document.derived(Usage).place_of[stretch.sentence]
    answer = Phrase(stretch.sentence, place, words, document.pack.manifest.endings, stretch.head)
    return answer if folded(answer.text).split() == folded(text).split() else None


def _search(document: AnalysedDocument, draft: Draft) -> Search | None:
    """Give the search for a draft's options. An answer that is not what its offsets point to has none."""
    pair, known = draft.pair, document.derived(_searches)
    if (key := (pair.question, pair.answer_start, pair.answer)) not in known:
        if len(known) >= KEPT_SEARCHES:
            del known[next(iter(known))]
        answer = draft.answer and _answer(document, draft.answer, pair.answer)
        known[key] = Search(document, draft, answer) if answer else None
    return known[key]


def _chance(pair: Pair, seed: int) -> Random:
    return Random(f"{seed}\n{pair.question}\n{pair.answer}".encode(errors="replace"))


def swaps_for(document: AnalysedDocument, gap: Draft) -> list[Swap]:
    """Give what could stand in a gap to make a false statement, the best first."""
    if not (search := _search(document, gap)):
        return []
    chance = _chance(gap.pair, 0)
    found = search.numbers(MOST_SWAPS, chance)
    chance.shuffle(found)
    found = found or [one for one in search.swaps(MOST_SWAPS) if one.score >= LEAST_SWAP]
    return [
        Swap(one.text, {f"swap: {name}": float(value) for name, value in {**one.signs, "score": one.score}.items()})
        for one in sorted(found, key=lambda option: -option.score)[:MOST_SWAPS]
    ]


def chance_of_options(document: AnalysedDocument, draft: Draft, choices: int) -> float:
    """Give the chance that `give_options` would find a good set for a draft."""
    pair, count = draft.pair, choices - 1
    if pair.type not in WITH_OPTIONS:
        return 0
    if len(entries := distinct(other_entries(document, pair) or (), pair.answer, count)) == count:
        return set_chance(entries)
    return search.prospect(count) if (search := _search(document, draft)) else 0


def _answers(document: AnalysedDocument, drafts: list[Draft]) -> Answers:
    """Give the answers that a quiz's options must avoid. A drill of a glossary alone has only those to offer."""
    asked = [draft for draft in drafts if draft.pair.type in WITH_OPTIONS]
    if all(other_entries(document, draft.pair) is not None for draft in asked):
        return Answers((), ())
    searches = filter(None, (_search(document, draft) for draft in asked))
    return Answers((draft.pair.answer for draft in asked), (search.asked.answer for search in searches))


def _set_for(
    document: AnalysedDocument, draft: Draft, count: int, seed: int, uses: Counter[str], taken: Answers
) -> list[Option]:
    pair = draft.pair
    entries = (one for one in other_entries(document, pair) or () if not taken.have(one))
    if len(chosen := distinct(entries, pair.answer, count)) < count:
        search = _search(document, draft)
        chosen = search.chosen(count, _chance(pair, seed), uses, taken) if search else []
    uses.update(lemma for option in chosen for lemma in option.lemmas)
    return chosen


def give_options(document: AnalysedDocument, drafts: list[Draft], choices: int, seed: int) -> None:
    """Give a quiz's drafts `choices - 1` distractors each, or none to one that has too few good ones.

    Weak sets are used, the best first, only until most of the quiz is multiple choice. No item's answer is another's
    wrong option.
    """
    check_choices(choices)
    uses, asked = Counter[str](), [draft for draft in drafts if draft.pair.type in WITH_OPTIONS]
    taken = _answers(document, drafts)
    sets = {draft: _set_for(document, draft, choices - 1, seed, uses, taken) for draft in asked}
    chances = {draft: set_chance(own) for draft, own in sets.items()}
    for rank, draft in enumerate(sorted(asked, key=lambda one: -chances[one])):
        kept = chances[draft] >= WEAK or rank < WANTED_SHARE * len(asked)
        draft.change(distractors=tuple(option.text for option in sets[draft] if kept))


def with_choices(document: AnalysedDocument, pairs: Iterable[Pair], choices: int, seed: int = 0) -> list[Pair]:
    """Give options to finished pairs, whose answers are found by their offsets."""
    drafts = [located(document, pair) or Draft(pair, []) for pair in pairs]
    give_options(document, drafts, choices, seed)
    return [draft.pair for draft in drafts]
