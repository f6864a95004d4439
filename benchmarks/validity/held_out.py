"""Draws pairs from held-out documents, and writes the blind sheets. report.py reports on their labels.

    python benchmarks/validity/held_out.py DATA SHEETS_FOLDER CODE...

It also writes labels/held-out-CODE.json, which says what each item is. Keep that from the labeller.
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

sys.path.append(str(Path(__file__).parents[1]))

from sheets import LABELS, Item, context_of, held_out, write_sheets
from stored_trees import stored_pipeline

from quinductor_core import AnalysedDocument, Candidate, Document, Pair
from quinductor_core.authoring.checking import coverage
from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import Example
from quinductor_core.documents.decoding import read_text
from quinductor_core.pipeline import Pipeline
from quinductor_core.ranking.request import Request
from quinductor_core.templates.candidate import answer_head

TEXTS = Path(__file__).with_name("texts")
IN_DEPTH = ("en", "sv")
BEST, DEFAULT, BELOW, PAPER = (
    "best five",
    "all at default settings",
    "below the default score",
    "paper method, best five",
)
DEEP_SIZES = {BEST: 200, DEFAULT: 150, BELOW: 60, PAPER: 100}
SIZES = {DEFAULT: 100, PAPER: 40}
DEEP_CONTROLS, CONTROLS = 30, 15
MAX_PASSAGES = 250
# These languages' held-out articles give fewer than 100 pairs, so some of PUD is added.
TOO_SHORT, PUD_PASSAGES = ("de", "es", "fr"), 60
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
Entry = tuple[Item, Record]


def unseen_examples(data: Path, language: str) -> list[Example]:
    """Give the held-out examples that pairs are drawn from."""
    files = held_out(data, language)
    return files[0] if language == "en" else [example for examples in files for example in examples]


def documents(examples: list[Example], language: str) -> list[str]:
    """Give each article's first eight paragraphs, or each passage of a data set that has no whole articles."""
    if language not in ("en", "de", "es", "fr"):
        passages = list(dict.fromkeys(example.context for example in examples))
        return random.Random(0).sample(passages, min(MAX_PASSAGES, len(passages)))
    articles: dict[str, dict[str, None]] = defaultdict(dict)
    for example in examples:
        articles[example.title][example.context] = None
    return ["\n\n".join(list(paragraphs)[:8]) for paragraphs in articles.values()]


def _pud_passages(data: Path, language: str) -> list[str]:
    """Give the first Wikipedia passages of the PUD treebank."""
    treebank = read_text(data / "data" / "treebanks" / f"{language}_pud-ud-test.conllu.gz")
    passages = defaultdict(list)
    for name, text in re.findall(r"^# sent_id = (w\d{5})\d*\n(?:#.*\n)*?# text = (.*)$", treebank, re.MULTILINE):
        passages[name].append(text)
    return [" ".join(sentences) for sentences in passages.values()][:PUD_PASSAGES]


def _kind(candidate: Candidate, question: str) -> str:
    head = answer_head(candidate)
    if candidate.labels and head.deprel == "obl:agent":
        return "passive with an agent"
    kind = next((kind for kind, start in KINDS.items() if re.match(rf"({start})\b", question.lower())), "what")
    return "definition" if head is candidate.anchor and kind in ("who", "what") else kind


def _entry(document: AnalysedDocument, candidate: Candidate, pair: Pair) -> Entry:
    record: Record = {"score": pair.score, "seeds": not candidate.template.support}
    if pair.language in IN_DEPTH:
        record["kind"] = _kind(candidate, pair.question)
    return Item(context_of(document, candidate), pair.sentence, pair.question, pair.answer), record


def _group(pipeline: Pipeline, document: AnalysedDocument, group: str) -> list[Entry]:
    if group == BELOW:
        pairs = ((one[0], pipeline.writer.pair(document, *one)) for one in pipeline.scored(document))
        return [_entry(document, one, pair) for one, pair in pairs if pair.score < pipeline.scorer.min_score]
    chosen = pipeline.choice(document, Request(limit=None if group == DEFAULT else 5)).chosen
    return [_entry(document, draft.candidate, draft.pair) for draft in chosen if draft.candidate]


def _paper_pool(language: str, texts: list[str], size: int) -> list[Entry]:
    """Give at least twice `size` pairs, from texts taken at random. Each costs a second parse, in lower case."""
    pipeline, pool = stored_pipeline(language, method="paper"), list[Entry]()
    for text in random.Random(0).sample(texts, len(texts)):
        if len(pool) < 2 * size:
            pool += _group(pipeline, pipeline.analyse(Document(text)), PAPER)
    return pool


def _parts(text: str, pipeline: Pipeline) -> list[str]:
    if pipeline.writer.style.word_separator:
        return text.split()
    return [text[token.start : token.end] for token in pipeline.text_parser.segmenter.tokens(text)]


def _controls(examples: list[Example], pipeline: Pipeline, count: int) -> Iterator[tuple[str, Item, Record]]:
    """Give people's own pairs, and others of theirs spoilt by shuffled words or by another pair's answer."""
    chance = random.Random(0)
    found = chance.sample(list(locate(examples, pipeline.text_parser.sentence_spans, Counter())), 2 * count)
    for place, (example, sentence, _) in enumerate(found):
        before = example.context[: example.context.index(sentence)]
        context = next((before[a:b] for a, b in reversed(pipeline.text_parser.sentence_spans(before))), "")
        question, answer = example.question, example.answers[0]
        if place >= count and place % 2:
            first, *rest = _parts(question.rstrip("?？؟ "), pipeline)
            question = pipeline.writer.style.word_separator.join([first, *chance.sample(rest, len(rest))])
            question += pipeline.writer.style.question_mark
        elif place >= count:
            answer = found[place - 1].example.answers[0]
        yield "gold" if place < count else "spoilt", Item(context, sentence, question, answer), {}


def _yield(pipeline: Pipeline, texts: list[str], quizzes: list[list[Entry]]) -> dict[str, str]:
    everything = [entry for quiz in quizzes for entry in quiz]
    sentences = sum(len(pipeline.text_parser.sentence_spans(text)) for text in texts)
    figures = {
        "Sentences asked about": f"{len({item.sentence for item, _ in everything}) / sentences:.0%}",
        "Questions from seeds alone": f"{sum(own['seeds'] for _, own in everything) / len(everything):.0%}",
    }
    if plain := [coverage(pipeline, path.read_text("utf-8")) for path in TEXTS.glob(f"{pipeline.pack.code}-*.txt")]:
        asked, total = map(sum, zip(*plain, strict=True))
        return figures | {"… in plain texts": f"{asked} of {total}, {asked / total:.0%}"}
    rates = [700 * len(quiz) / len(text.split()) for text, quiz in zip(texts, quizzes, strict=True)]
    words = [Counter(item.question.split()[0] for item, _ in quiz) for quiz in quizzes]
    [(word, uses)] = sum(words, Counter[str]()).most_common(1)
    highest = max((max(own.values()) / own.total() for own in words if own.total() >= 10), default=0)
    return figures | {
        "Documents": str(len(texts)),
        "Questions in 700 words, median": f"{median(rates):.0f}",
        "Documents with at least 10 in 700 words": f"{sum(rate >= 10 for rate in rates) / len(rates):.0%}",
        "Commonest question word": f"{word}, {uses / len(everything):.0%}",
        "Highest share of one word in a quiz of 10 or more": f"{highest:.0%}",
    }


def sample(data: Path, folder: Path, language: str) -> None:
    """Write a language's shuffled mix, and its key."""
    clause = stored_pipeline(language, method="clause")
    examples, chance = unseen_examples(data, language), random.Random(0)
    texts = documents(examples, language) + (_pud_passages(data, language) if language in TOO_SHORT else [])
    sizes, controls = (DEEP_SIZES, DEEP_CONTROLS) if language in IN_DEPTH else (SIZES, CONTROLS)
    analysed = (clause.analyse(Document(text)) for text in texts)
    generated = [{group: _group(clause, one, group) for group in sizes if group != PAPER} for one in analysed]
    drawn = list(_controls(examples, clause, controls))
    for group, size in sizes.items():
        pool = _paper_pool(language, texts, size) if group == PAPER else [e for own in generated for e in own[group]]
        drawn += [(group, item, record) for item, record in chance.sample(pool, min(size, len(pool)))]
    write_sheets((item for _, item, _ in drawn), folder, f"held-out-{language}", 320)
    key = {
        "yield": _yield(clause, texts, [own[DEFAULT] for own in generated]),
        "items": [{"key": item.key, "group": group, **record} for group, item, record in drawn],
    }
    text = json.dumps(key, ensure_ascii=False).replace(', {"key"', ',\n{"key"')
    (LABELS / f"held-out-{language}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    for code in sys.argv[3:]:
        sample(Path(sys.argv[1]), Path(sys.argv[2]), code)
