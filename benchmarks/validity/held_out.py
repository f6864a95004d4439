"""Validity on held-out documents: writes the blind sheets, and reports on their labels.

    python benchmarks/validity/held_out.py sample DATA SHEETS_FOLDER
    python benchmarks/validity/held_out.py report

`sample` also writes labels/held-out.json, which says what each item is. Keep it from the labeller.
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import sqrt
from pathlib import Path
from statistics import median
from typing import Any

from sheets import LABELS, Item, passages, qa_file, read_labels, write_sheets

from quinductor_core.choosing import choose
from quinductor_core.clauses.checks import answer_head
from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import read_examples
from quinductor_core.pipeline import Pipeline, Scored

KEY = LABELS / "held-out.json"
FILES = {"en": ("squad-dutest",), "sv": ("swequadmc-dev", "swequadmc-test")}
SIZES = {
    "best five": 200,
    "all at default settings": 150,
    "below the default score": 60,
    "paper method, best five": 100,
}
CONTROLS = 30
BANDS = ((0, 0.6), (0.6, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 1.01))
KINDS = {
    "how many": "how many|hur många",
    "how long or much": "how (long|much|often)|(inom )?hur (länge|lång|mycket|ofta)",
    "when": "(since |until )?when|(in )?what year|när",
    "where": "where|var|vart|varifrån",
    "why": "why|varför",
    "how": "how|hur",
    "who": r"(\w+ )?(who|whom|vem|vilka)",
    "what": "",
}

Record = dict[str, Any]


def documents(data: Path, language: str) -> list[str]:
    """Give each article's first eight paragraphs, or each text of a data set that has no articles."""
    paths = [qa_file(data, language, name) for name in FILES[language]]
    if language == "sv":
        return list(dict.fromkeys(text for path in paths for text in passages(path)))
    articles: dict[str, dict[str, None]] = defaultdict(dict)
    for example in read_examples(paths[0]):
        articles[example.title][example.context] = None
    return ["\n\n".join(list(paragraphs)[:8]) for paragraphs in articles.values()]


def _kind(scored: Scored, question: str) -> str:
    head = answer_head(scored[0])
    if scored[0].labels and head.deprel == "obl:agent":
        return "passive with an agent"
    kind = next(kind for kind, start in KINDS.items() if re.match(rf"({start})\b", question.lower()))
    return "definition" if head is scored[0].anchor and kind in ("who", "what") else kind


def _generated(pipeline: Pipeline, text: str) -> dict[str, list[tuple[Item, Record]]]:
    trees = list(pipeline.analyser.parse(text))
    before = {tree.start: trees[place - 1].text if place else "" for place, tree in enumerate(trees)}
    scored = pipeline.document(trees)
    entries = {}
    for one in scored:
        pair = pipeline.pair(*one)
        item = Item(before[one[0].tree.start], pair.sentence, pair.question, pair.answer)
        entries[pair] = (
            item,
            {"score": pair.score, "kind": _kind(one, pair.question), "seeds": not one[0].template.support},
        )
    return {
        "best five": [entries[pair] for pair in pipeline.pairs(trees, 5, None, None)],
        "all at default settings": [entries[pair] for pair in pipeline.pairs(trees, None, None, None)],
        "below the default score": [entry for pair, entry in entries.items() if pair.score < pipeline.min_score],
    }


def _controls(data: Path, pipeline: Pipeline, chance: random.Random) -> Iterator[tuple[str, Item]]:
    """Give people's own pairs, and others of theirs spoilt by shuffled words or by another pair's answer."""
    code = pipeline.pack.code
    examples = [one for name in FILES[code] for one in read_examples(qa_file(data, code, name))]
    found = chance.sample(list(locate(examples, pipeline.analyser.sentence_spans, Counter())), 2 * CONTROLS)
    for place, (example, sentence, _) in enumerate(found):
        before = example.context[: example.context.index(sentence)]
        context = next((before[a:b] for a, b in reversed(pipeline.analyser.sentence_spans(before))), "")
        question, answer = example.question, example.answers[0]
        if place >= CONTROLS and place % 2:
            first, *rest = question.rstrip("? ").split()
            question = " ".join([first, *chance.sample(rest, len(rest))]) + "?"
        elif place >= CONTROLS:
            answer = found[place - 1].example.answers[0]
        yield "gold" if place < CONTROLS else "spoilt", Item(context, sentence, question, answer)


def sample(data: Path, folder: Path) -> None:
    """Write each language's shuffled mix, and the key."""
    key = {}
    for language in FILES:
        chance = random.Random(0)
        clause, paper = (Pipeline(*choose(language, method=method)) for method in ("clause", "paper"))
        pools = defaultdict(list)
        rates, shares = [], []
        for text in documents(data, language):
            own = _generated(clause, text) | {"paper method, best five": _generated(paper, text)["best five"]}
            for group, entries in own.items():
                pools[group] += entries
            words = Counter(item.question.split()[0] for item, _ in own["all at default settings"])
            rates.append(700 * words.total() / len(text.split()))
            shares += [max(words.values()) / words.total()] if words.total() >= 10 else []
        everything = pools["all at default settings"]
        first_word, uses = Counter(item.question.split()[0] for item, _ in everything).most_common(1)[0]
        drawn = [
            (group, *one)
            for group, size in SIZES.items()
            for one in chance.sample(pools[group], min(size, len(pools[group])))
        ]
        drawn += [(group, item, {}) for group, item in _controls(data, clause, chance)]
        write_sheets((item for _, item, _ in drawn), folder, f"held-out-{language}", 320)
        key[language] = {
            "yield": {
                "Documents": len(rates),
                "Questions in 700 words, median": f"{median(rates):.0f}",
                "Documents with at least 10 in 700 words": f"{sum(rate >= 10 for rate in rates) / len(rates):.0%}",
                "Commonest question word": f"{first_word}, {uses / len(everything):.0%}",
                "Its highest share in a document with 10 questions or more": f"{max(shares):.0%}",
                "Questions that rest on seeds alone": f"{sum(own['seeds'] for _, own in everything) / len(everything):.0%}",
            },
            "items": [{"key": item.key, "group": group, **own} for group, item, own in drawn],
        }
    KEY.write_text(json.dumps(key, ensure_ascii=False).replace(', {"key"', ',\n{"key"') + "\n", encoding="utf-8")


def _share(valid: list[bool], interval: bool = False) -> str:
    """Word a share, with Wilson's 95% interval if asked."""
    if not valid:
        return "–"
    n, p, z = len(valid), sum(valid) / len(valid), 1.96
    middle, half = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    low, high = ((middle + sign * half) / (1 + z * z / n) for sign in (-1, 1))
    return f"{sum(valid)} of {n}, {p:.0%}" + f" ({100 * low:.0f}–{100 * high:.0f})" * interval


def report() -> None:
    """Print the tables of docs/validity.md."""
    key, labels = json.loads(KEY.read_text(encoding="utf-8")), read_labels("held-out")

    def valid(language: str, groups: tuple[str, ...], kind: str = "", band: tuple[float, float] = (0, 2)) -> list[bool]:
        own = (one for one in key[language]["items"] if one["group"] in groups and kind in ("", one.get("kind")))
        return [labels[one["key"]] for one in own if band[0] <= one.get("score", 0) < band[1]]

    def table(title: str, rows: dict[str, list[str]]) -> None:
        print(f"| {title} | {' | '.join(key)} |\n" + "|---" * (len(key) + 1) + "|")
        print("".join(f"| {name} | {' | '.join(cells)} |\n" for name, cells in rows.items()))

    groups, unranked = (*SIZES, "gold", "spoilt"), ("all at default settings", "below the default score")
    kinds = (*reversed(KINDS), "definition", "passive with an agent")
    table("Valid pairs", {group: [_share(valid(code, (group,)), True) for code in key] for group in groups})
    table("Best five, by kind", {kind: [_share(valid(code, ("best five",), kind)) for code in key] for kind in kinds})
    table("Score", {f"{a}–{min(b, 1)}": [_share(valid(code, unranked, "", (a, b))) for code in key] for a, b in BANDS})
    table("At default settings", {name: [str(key[code]["yield"][name]) for code in key] for name in key["en"]["yield"]})


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sample", data, folder]:
            sample(Path(data), Path(folder))
        case ["report"]:
            report()
        case _:
            sys.exit(__doc__)
