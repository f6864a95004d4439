"""Fits the network to the stored labels, measures it by cross-validation, and writes it and the packs' offsets."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from quinductor_core import LanguagePack
from quinductor_core.ranking import network, worth
from quinductor_core.ranking.network import FAULTLESS, MATTERS, STANDALONE, Matrix, chance
from quinductor_core.ranking.quiz_maker import default_min_score, default_min_worth
from quinductor_core.ranking.selection import Selection

from ..labels import LabelStore
from ..quizzes import LENGTH
from ..signature import package_folder
from . import training
from .articles import ARTICLES
from .candidates import KINDS, Seen
from .sampling import STANDALONE as STANDALONE_RUBRIC

FOLDS = 5
LEAST_FAULTLESS = 0.7
# Before a kind is left out, its scores are lowered by these in turn, if enough labelled items are left to judge by.
DOUBTS, FEWEST_DOUBTED = (0, 0.1, 0.2, 0.3, 0.4, 0.5), 50
STANDALONE_PRECISION = 0.88


class Labelled(NamedTuple):
    """A candidate, and its target for each of the network's outputs. NaN is not known."""

    seen: Seen
    targets: tuple[float, float, float]


def labelled(seen: Sequence[Seen], stores: Sequence[LabelStore], rubric: str) -> Iterator[Labelled]:
    """Give the candidates that have a label. One that was labelled twice gets the mean."""
    for one in seen:
        subject = one.subject(rubric)
        labels = [verdict.label for store in stores if (verdict := store.verdict(subject))]
        alone = stores[0].verdict(one.subject(STANDALONE_RUBRIC))
        sound = [label == "K" for label in labels if label in "KT"]
        if labels or alone:
            faultless, matters = len(sound) / len(labels) if labels else np.nan, np.mean(sound) if sound else np.nan
            yield Labelled(one, (faultless, float(matters), float(alone.label == "K") if alone else np.nan))


def shipped_chances(seen: Sequence[Seen]) -> list[tuple[float, float]]:
    """Give the chances that today's network gives some candidates: of having no fault, and of being kept."""
    found: list[tuple[float, float]] = []
    offsets = {
        code: worth.own_worth(LanguagePack(package_folder(code))) for code in {one.text.language for one in seen}
    }
    for text, group in groupby(seen, lambda one: one.text):
        own = list(group)
        inputs = network.shipped_network().inputs(*zip(*(one.evidence() for one in own), strict=True))
        chances = worth.chances_of(inputs, [one.item.kind for one in own], offsets[text.language])
        found += [(row[FAULTLESS], row[FAULTLESS] * row[MATTERS]) for row in chances.tolist()]
    return found


def auc(merits: NDArray[np.floating], kept: NDArray[np.floating]) -> float:
    """Give the chance that a kept item has more merit than one that is not. `kept` may be a share."""
    own = kept[np.argsort(merits)]
    return float(own @ (np.cumsum(1 - own) - (1 - own) / 2) / max(1e-9, own.sum() * (1 - own).sum()))


def _slope_and_shift(odds: Matrix, targets: Matrix) -> Matrix:
    """Fit a logistic regression on held-out log-odds, by Newton's method, held near to changing nothing."""
    known = ~np.isnan(targets)
    inputs, line = np.stack([odds[known], np.ones(known.sum())], 1), np.array([1.0, 0.0])
    for _ in range(10):
        chances = chance(inputs @ line)
        curve = (inputs.T * chances * (1 - chances)) @ inputs + 10 * np.eye(2)
        line -= np.linalg.solve(curve, inputs.T @ (chances - targets[known]) + 10 * (line - [1, 0]))
    return line.astype(np.float32)


class Fit:
    """Some labelled candidates, and each one's `chances` by networks that saw neither its text nor a translation."""

    def __init__(self, rows: Sequence[Labelled], works: Mapping[str, str], members: int = 1) -> None:
        self.seen = seen = [row.seen for row in rows]
        self.languages = sorted({one.text.language for one in seen})
        self._network, self._scales, inputs = training.blank_network(seen)
        kinds = np.array([KINDS.index(one.item.kind) for one in seen])
        # The articles only teach. They have offsets of their own, and count in no figure and no calibration.
        self._tune = np.array([one.text.split != ARTICLES for one in seen])
        languages = np.array([self.languages.index(one.text.language) for one in seen])
        groups = (languages + len(self.languages) * ~self._tune) * len(KINDS) + kinds
        self._groups = 2 * len(self.languages) * len(KINDS)
        self.examples = examples = training.Examples(
            inputs, kinds, groups, np.array([row.targets for row in rows], "f")
        )
        folds = np.array([zlib.crc32(works.get(one.text.name, one.text.name).encode()) % FOLDS for one in seen])
        folds[~self._tune] = FOLDS
        odds = np.zeros_like(examples.targets)
        for fold in range(FOLDS):
            weights = training.fitted(examples.part(folds != fold), self._groups, members)
            odds[folds == fold] = weights.odds(examples.part(folds == fold))
        columns = zip(odds[self._tune].T, examples.targets[self._tune].T, strict=True)
        self._lines = np.array([_slope_and_shift(*own) for own in columns])
        self.chances = chance(odds * self._lines[:, 0] + self._lines[:, 1])

    def _offered(self) -> NDArray[np.bool_]:
        """Mark the labelled candidates that pass the default score."""
        floors = np.array([0, *map(default_min_score, KINDS[1:])])[self.examples.kinds]
        passes = np.array([one.passes for one in self.seen]) & (self.chances[:, FAULTLESS] >= floors)
        offered: NDArray[np.bool_] = passes & self._tune & ~np.isnan(self.examples.targets[:, FAULTLESS])
        return offered

    def _standalone_floor(self) -> float:
        targets = self.examples.targets[:, STANDALONE]
        known = ~np.isnan(targets) & (self.examples.kinds == 0)
        order = np.argsort(-self.chances[known, STANDALONE])
        precise = np.flatnonzero(np.cumsum(targets[known][order]) >= STANDALONE_PRECISION * (np.arange(len(order)) + 1))
        return float(self.chances[known, STANDALONE][order[precise[-1]]]) if len(precise) else 0.9

    def _quizzes(self, name: str, allowed: NDArray[np.bool_]) -> str:
        """Choose each text's quiz from its labelled candidates, as `generate` does, and count what is kept."""
        offered, targets = allowed & self._offered(), np.nan_to_num(self.examples.targets)
        left_out = {code: set(self._too_faulty(code)) for code in self.languages}
        quizzes: list[list[int]] = []
        for text, rows in groupby(np.flatnonzero(self._tune).tolist(), lambda row: self.seen[row].text):
            drafts = {}
            for row in (
                row for row in rows if offered[row] and self.seen[row].item.kind not in left_out[text.language]
            ):
                draft, (faultless, matters, _) = self.seen[row].draft, self.chances[row].tolist()
                draft.faultless = faultless
                draft.change(worth=faultless * matters)
                if faultless * matters >= default_min_worth(draft.pair.type):
                    drafts[draft] = row
            quizzes.append([drafts[one] for one in Selection(list(drafts), LENGTH, (), 0).choose(list(drafts))])
        faultless, matters, _ = targets[[row for quiz in quizzes for row in quiz]].T
        full = np.mean([len(quiz) == LENGTH for quiz in quizzes])
        return f"| {name} | {faultless @ matters / len(quizzes):.2f} | {faultless.mean():.0%} | {full:.0%} |"

    def report(self) -> str:
        """Give the cross-validated figures, for the candidates that pass the default score."""
        faultless, matters, alone = self.examples.targets.T
        kept, merits = faultless * np.nan_to_num(matters), self.chances[:, FAULTLESS] * self.chances[:, MATTERS]
        passes = self._offered()
        lines = ["| Kind | Labelled | Kept | AUC for keep | AUC for faultless |", "|---" * 5 + "|"]
        for number, kind in enumerate(KINDS):
            if (own := passes & (self.examples.kinds == number)).any():
                sound = auc(self.chances[own, FAULTLESS], faultless[own])
                figures = f"{own.sum():,} | {kept[own].mean():.0%} | {auc(merits[own], kept[own]):.2f} | {sound:.2f}"
                lines.append(f"| `{kind}` | {figures} |")
        lines += ["", "| `worth` | Labelled | Mean `worth` | Kept |", "|---" * 4 + "|"]
        for low in (0, 0.2, 0.4, 0.6):
            if (own := passes & (np.minimum(merits // 0.2, 3) == round(low / 0.2))).any():
                lines.append(f"| From {low} | {own.sum():,} | {merits[own].mean():.2f} | {kept[own].mean():.0%} |")
        lines += ["", "| Quiz | Kept per quiz | Faultless | Full |", "|---" * 4 + "|"]
        lines += [self._quizzes("`--types mixed`", passes), self._quizzes("Wh-questions", self.examples.kinds == 0)]
        if (known := ~np.isnan(alone)).any():
            share = (self.chances[known, STANDALONE] >= self._standalone_floor()).mean()
            figures = f"AUC {auc(self.chances[known, STANDALONE], alone[known]):.2f}, and {share:.0%} pass"
            lines += ["", f"Standing alone: {known.sum():,} labelled, {alone[known].mean():.0%} of them so. {figures}."]
        return "\n".join(lines)

    def _doubt(self, language: str, kind: str) -> float | None:
        """Give the least that must come off a kind's log-odds for what passes to be sound, or None."""
        faultless = self.examples.targets[:, FAULTLESS]
        own = self._offered() & (
            self.examples.groups == self.languages.index(language) * len(KINDS) + KINDS.index(kind)
        )
        odds = np.log(self.chances[:, FAULTLESS] / (1 - self.chances[:, FAULTLESS]))
        for doubt in DOUBTS:
            left = own & (chance(odds - doubt) >= default_min_score(kind)) if doubt else own
            if left.sum() >= (FEWEST_DOUBTED if doubt else 1) and faultless[left].mean() >= LEAST_FAULTLESS:
                return doubt
        return None

    def _too_faulty(self, language: str) -> Iterator[str]:
        """Give the kinds that a language's `mixed` leaves out. It always has wh-questions."""
        return (kind for kind in KINDS[1:] if self._doubt(language, kind) is None)

    def write(self) -> None:
        """Train on every label, and write the network into core and the offsets into the packs."""
        weights = training.fitted(self.examples, self._groups)
        (slopes, shifts), hidden = self._lines.T, np.ones(weights.second.shape[1], np.float32)
        scale = np.concatenate([hidden, slopes])
        self._network._replace(
            first=self._scales[:, None] * weights.first * scale,
            bias=weights.bias * scale + np.concatenate([0 * hidden, shifts]),
            second=weights.second * slopes,
            standalone=np.array(self._standalone_floor(), np.float32),
        ).write(network.FILE)
        by_language = (weights.offsets * slopes).reshape(2, len(self.languages), len(KINDS), -1)[0]
        for language, rows in zip(self.languages, by_language, strict=True):
            pack = LanguagePack(package_folder(language))
            rows[1:, FAULTLESS] -= [self._doubt(language, kind) or 0 for kind in KINDS[1:]]
            offsets = dict(zip(KINDS, rows.tolist(), strict=True))
            write_own(pack, worth.OwnWorth(offsets=offsets, not_mixed=tuple(self._too_faulty(language))))


def write_own(pack: LanguagePack, own: worth.OwnWorth) -> None:
    """Write a pack's `worth.toml`."""
    left_out = ", ".join(f'"{kind}"' for kind in own.not_mixed)
    lines = ["# Fitted to model-made labels. docs/worth.md describes it.", "format = 1", f"not_mixed = [{left_out}]"]
    lines += ["", "[offsets]", *(f"{kind} = {[round(one, 2) + 0 for one in row]}" for kind, row in own.offsets.items())]
    (pack.folder / worth.FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")
