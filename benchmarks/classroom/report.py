"""The report's tables, and the README's headline, as Markdown."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import methodcaller

from .data import BenchmarkError
from .labels import CAUSES, GOOD_OPTIONS, LABELS, LabelStore, subjects
from .quizzes import LENGTH, Quiz
from .tally import Estimate, JudgedQuiz, Tally


def judge(quizzes: Sequence[Quiz], store: LabelStore, rubric: str, remedy: str) -> list[JudgedQuiz]:
    """Give every item its verdict, or refuse: a figure for the labelled part alone would hide what changed."""
    judged, lacking = [], []
    for quiz in quizzes:
        verdicts = [store.verdict(subject) for subject in subjects(quiz, rubric)]
        lacking += [quiz.text.language] * verdicts.count(None)
        judged.append(JudgedQuiz(quiz.text, [(a, b) for a, b in zip(quiz.items, verdicts, strict=True) if b]))
    if lacking:
        where = ", ".join(f"{code} {lacking.count(code)}" for code in dict.fromkeys(lacking))
        raise BenchmarkError(f"The stored labels do not cover {len(lacking)} of today's items ({where}). {remedy}")
    return judged


def groups(quizzes: Sequence[JudgedQuiz]) -> dict[str, Tally]:
    """Tally all the quizzes, then each language and genre, and each kind of item if there are several."""
    rows = {"All": list(quizzes)}
    for facet in ("language", "genre"):
        for quiz in sorted(quizzes, key=lambda quiz: getattr(quiz.text, facet)):
            rows.setdefault(getattr(quiz.text, facet), []).append(quiz)
    kinds = sorted({item.kind for quiz in quizzes for item, _ in quiz.items})
    for kind in kinds if len(kinds) > 1 else ():
        rows[f"`{kind}`"] = [JudgedQuiz(text, [one for one in items if one[0].kind == kind]) for text, items in quizzes]
    return {name: Tally(own) for name, own in rows.items()}


def _number(estimate: Estimate | None, digits: int = 1) -> str:
    return "{1:.{0}f} ({2:.{0}f}–{3:.{0}f})".format(digits, *estimate) if estimate else "–"


def _percent(estimate: Estimate | None) -> str:
    return "{:.0f}% ({:.0f}–{:.0f})".format(*(100 * one for one in estimate)) if estimate else "–"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    first, *rest = (f"| {' | '.join(row)} |" for row in (header, *rows))
    return "\n".join([first, "|---" * len(header) + "|", *rest])


_MAIN: dict[str, Callable[[Tally], str]] = {
    "Texts": lambda tally: str(len(tally.quizzes)),
    "Full quizzes": lambda tally: str(sum(len(quiz.items) >= LENGTH for quiz in tally.quizzes)),
    "Items": lambda tally: str(tally.count()),
    "Kept per quiz": lambda tally: _number(tally.kept_per_quiz()),
    "Faultless": lambda tally: _percent(tally.labelled("KT")),
    "AUC for keep": lambda tally: _number(tally.auc(), 2),
    "With options": lambda tally: _percent(tally.share(lambda one: bool(one.mark))),
    "Good options": lambda tally: _percent(
        tally.share(lambda one: one.mark == GOOD_OPTIONS, lambda one: bool(one.mark))
    ),
}


def main_table(tallies: Mapping[str, Tally]) -> str:
    """Give the main figures."""
    return _table(["", *_MAIN], ([name, *(cell(tally) for cell in _MAIN.values())] for name, tally in tallies.items()))


def tables(tallies: Mapping[str, Tally]) -> str:
    """Give the main figures, the labels' shares and the causes' shares."""
    labels = {name.capitalize(): methodcaller("labelled", label) for label, name in LABELS.items()}
    causes = {f"`{cause}`": methodcaller("caused", cause) for cause in CAUSES}
    shares = (
        _table(
            [title, *own], ([name, *(_percent(cell(one)) for cell in own.values())] for name, one in tallies.items())
        )
        for title, own in (("Label", labels), ("Cause", causes))
    )
    return "\n\n".join([main_table(tallies), *shares])


def headline(tallies: Mapping[str, Tally], names: Mapping[str, str]) -> str:
    """Give the README's table, for the languages with these codes and names."""
    titles = {code: f"[{names[code]}](langpacks/{code}/README.md)" for code in sorted(names, key=names.__getitem__)}
    columns = ("Kept per quiz", "Faultless")
    rows = (
        [title, f"`{row}`" if row in names else "", *(_MAIN[column](tallies[row]) for column in columns)]
        for row, title in ({"All": "**All**"} | titles).items()
    )
    return _table(["Language", "Code", *columns], rows)
