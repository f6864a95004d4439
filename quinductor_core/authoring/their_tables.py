"""Reads the authors' ranking tables and supporting sentences."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from quinductor_core.authoring.inert_pickle import load_inert
from quinductor_core.documents.decoding import read_text
from quinductor_core.errors import QuinductorError
from quinductor_core.methods.paper.scoring.ngrams import START, Gram
from quinductor_core.storage.schemas import read_table

_REMEDY = "It may be a failed download. Get a fresh copy, or move it away to import without it."


def _tag(expression: str) -> str:
    """Put a tag's features in CoNLL-U's order, which ignores case. Some of their tables sort by code point."""
    tag, _, features = expression.partition("/")
    ordered = sorted(features.split("|"), key=str.lower)
    return f"{tag}/{'|'.join(ordered)}" if features else tag


def _table(path: Path) -> dict[str, object]:
    try:
        table = read_table(path) if path.suffix == ".json" else load_inert(path.read_bytes())
    except ValueError as error:
        raise QuinductorError(f"{path} is not a dill file that can be read ({error}). {_REMEDY}") from None
    return _keyed(table, path)


def _keyed(table: object, path: Path) -> dict[str, object]:
    if not isinstance(table, dict) or not all(isinstance(key, str) for key in table):
        raise QuinductorError(f"{path} does not hold the table that its name promises. {_REMEDY}")
    return table


def _tag_counts(table: object, path: Path) -> Counter[str]:
    """Count single tags. Sequences are left out, as are the zeros that looking up a default dictionary leaves."""
    counts: Counter[str] = Counter()
    for tags, count in _keyed(table, path).items():
        if not isinstance(count, int):
            raise QuinductorError(f"{path} has no count for '{tags[:60]}'. {_REMEDY}")
        if len(tags.split()) == 1:
            counts[_tag(tags)] += count
    return +counts


def read_answer_roots(path: Path) -> dict[str, dict[str, int]]:
    """Read `qwstats`: for each question word, the tags of its answers' roots."""
    roots: dict[str, Counter[str]] = defaultdict(Counter)
    for word, counts in _table(path).items():
        roots[word.lower()] += _tag_counts(counts, path)
    return {word: dict(sorted(counts.items())) for word, counts in sorted(roots.items()) if counts}


def read_single_words(path: Path) -> dict[str, int]:
    """Read the tags of one-word answers from `atmpl`."""
    return dict(sorted(_tag_counts(_table(path), path).items()))


def read_trigrams(paths: Iterable[Path]) -> Counter[Gram]:
    """Sum `pos_ngrams` files. They have one start mark where ours have two, so a first word comes from a bigram."""
    trigrams: Counter[Gram] = Counter()
    for path in paths:
        tags: dict[str, str] = {}
        defining = True
        for number, line in enumerate(map(str.strip, read_text(path).strip().split("\n")), 1):
            *ids, last = line.split(",", 1 if defining else -1)
            if not line:
                defining = False
            elif defining and ids and ids[0].isdecimal():
                tags[ids[0]] = _tag(last.strip('"'))
            elif not defining and len(ids) in (2, 3) and last.isdecimal() and all(one in tags for one in ids):
                gram = tuple(tags[one] for one in ids)
                if len(gram) == 3 or gram[0] == START:
                    trigrams[(START, *gram)[-3:]] += int(last)
            else:
                raise QuinductorError(f"{path}, line {number} is not a tag, a bigram or a trigram. {_REMEDY}")
    return +trigrams


def read_support(path: Path) -> Counter[str]:
    """Count each template's examples in `sentences.txt`."""
    support: Counter[str] = Counter()
    name = ""
    for line in read_text(path).split("\n"):
        if " | " in line:
            support[name] += 1
        elif line.startswith("id:"):
            name = line.removeprefix("id:").strip()
    return support
