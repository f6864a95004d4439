"""What the speed benchmarks share: clocks, texts and tables."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from quinductor_core.datasets.reading import read_examples

TEXTS = {
    "en": "squad-dev",
    "sv": "swequadmc-train",
    "de": "xquad-test",
    "es": "xquad-test",
    "fr": "piaf-train",
    "fi": "tydiqa-dev",
    "ru": "xquad-test",
    "id": "tydiqa-dev",
    "ja": "jaquad-dev",
    "ar": "xquad-test",
    "ko": "tydiqa-dev",
    "te": "tydiqa-dev",
}
# Japanese has no spaces, so two of its characters count as a word.
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\s\u3000-\u9fff]+")


class Cost(NamedTuple):
    """What a command took."""

    wall: float
    cpu: float
    megabytes: float


def cpu_seconds(work: Callable[..., object], *arguments: object) -> float:
    """Time one call."""
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def command(*arguments: object, python: Path = Path(sys.executable)) -> Cost:
    """Run `quinductor` to its end. Linux reports at least this process's memory for it, so keep this one small."""
    started = time.perf_counter()
    line = [str(python), "-P", "-m", "quinductor_core", *map(str, arguments)]
    with subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(line)}")
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def count_words(texts: Iterable[str]) -> int:
    """Count what stands between spaces, and pairs of Japanese characters."""
    return sum(len(_WORD.findall(text)) for text in texts)


def passages(public: Path, code: str) -> list[str]:
    """Give the distinct passages of a language's question-answer set."""
    examples = read_examples(public / "data" / "qa" / code / f"{TEXTS[code]}.json.gz")
    return list(dict.fromkeys(example.context for example in examples))


def leading(texts: Iterable[str], words: int) -> list[str]:
    """Take texts until they have some number of words."""
    taken = []
    for text in texts:
        if words <= 0:
            break
        taken.append(text)
        words -= count_words([text])
    return taken


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, each row as soon as it is measured."""
    print(f"| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
