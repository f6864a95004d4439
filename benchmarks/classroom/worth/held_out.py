"""Measures the shipped network on the test texts: its order within each kind, and the questions that stand alone."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from quinductor_core import Generator
from quinductor_core.ranking.quiz_maker import default_min_score

from ..data import BenchmarkError, PublicData
from ..labels import LabelStore, Verdict
from ..quizzes import QuizMaker
from ..tally import Estimate, JudgedQuiz, Tally
from . import sampling
from .candidates import KINDS, Seen
from .fitting import shipped_chances

SAMPLE = {"question": 8, "gap": 8, "truefalse": 6, "term": 5, "matching": 3, "ordering": 3}


def sample(seen: Sequence[Seen]) -> list[Seen]:
    """Draw at random from the candidates that pass the default score, and give each its worth."""
    judged = zip(seen, shipped_chances(seen), strict=True)
    passing = [
        one._replace(item=replace(one.item, merit=worth))
        for one, (score, worth) in judged
        if one.passes and (one.item.kind == "question" or score >= default_min_score(one.item.kind))
    ]
    return list(sampling.drawn(passing, SAMPLE, lambda one: 1))


def standing_alone(data: PublicData, languages: Sequence[str], cache: Path) -> list[Seen]:
    """Give all that `--standalone` keeps."""
    maker = QuizMaker(data, cache, ("--standalone",), usual=())
    quizzes = (quiz for code in languages for quiz in maker.quizzes(data.texts(code, "test")))
    return [Seen(quiz.text, item, 0, True) for quiz in quizzes for item in quiz.items]


def _tally(seen: Sequence[Seen], store: LabelStore, rubric: str) -> Tally:
    quizzes: dict[str, JudgedQuiz] = {}
    for one in seen:
        verdict: Verdict | None = store.verdict(one.subject(rubric))
        if verdict is None:
            raise BenchmarkError("The stored labels do not cover today's items. Run `held-out --sheets FOLDER` first.")
        quizzes.setdefault(one.text.name, JudgedQuiz(one.text, [])).items.append((one.item, verdict))
    return Tally(list(quizzes.values()))


def _cell(estimate: Estimate | None, form: str) -> str:
    return "{0:{3}} ({1:{3}}–{2:{3}})".format(*estimate, form) if estimate else "–"


def _words(data: PublicData, language: str) -> int:
    generator = Generator(language)
    trees = (
        tree
        for text in data.texts(language, "test")
        if text.genre == "school"
        for tree in generator.parse(text.content)
    )
    return sum(word.upos != "PUNCT" for tree in trees for word in tree.words)


def report(data: PublicData, drawn: Sequence[Seen], alone: Sequence[Seen], store: LabelStore) -> str:
    """Give the figures, with 95% intervals."""
    lines = ["| Kind | Labelled | Kept | AUC for keep |", "|---" * 4 + "|"]
    for kind in KINDS:
        tally = _tally([one for one in drawn if one.item.kind == kind], store, data.rubric())
        lines.append(
            f"| `{kind}` | {tally.count():,} | {_cell(tally.labelled('K'), '.0%')} | {_cell(tally.auc(), '.2f')} |"
        )
    words = sum(_words(data, code) for code in {one.text.language for one in drawn})
    school = sum(one.text.genre == "school" for one in alone)
    rate = round(words / max(1, school))
    share = _cell(_tally(alone, store, sampling.STANDALONE).labelled("K"), ".0%")
    lines += [
        "",
        f"`--standalone` keeps {len(alone)}, of which {share} stand alone: one for {rate} words of school text.",
    ]
    return "\n".join(lines)
