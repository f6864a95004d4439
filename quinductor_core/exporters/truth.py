"""A true-or-false item: its truth, and how it reads as a plain question."""

from dataclasses import replace

from quinductor_core.exporters.exporter import one_line
from quinductor_core.items.pair import TRUE_FALSE, Pair
from quinductor_core.packs.words import words_of


def truth_of(pair: Pair) -> bool | None:
    """Give a statement's truth, from the pack's word or the English one. Anything else has none."""
    if pair.type != TRUE_FALSE:
        return None
    words = words_of(pair.language, "items")
    truths = {"true": True, "false": False, words["true"].casefold(): True, words["false"].casefold(): False}
    return truths.get(one_line(pair.answer).casefold().rstrip(".。"))


def cued(pair: Pair) -> Pair:
    """Give a statement as a question with its two options. Any other pair stays as it is."""
    if (truth := truth_of(pair)) is None:
        return pair
    words, cue = words_of(pair.language, "items"), words_of(pair.language, "sheet")["true_or_false"]
    right, wrong = (words["true"], words["false"])[:: 1 if truth else -1]
    question = pair.question if pair.question.startswith(cue) else f"{cue} {pair.question}"
    return replace(pair, question=question, answer=right, distractors=(wrong,))
