"""Words a second, of parsing alone and of whole generation, beside an earlier release."""

import json
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

from measuring import TEXTS, count_words, leading, passages, print_table

ENGLISH_WORDS, OTHER_WORDS = 12_000, 4_000
PASSAGES_A_DOCUMENT = 3
METHODS = ("parse", "generate")


def _documents(public: Path, code: str, words: int) -> list[str]:
    """Make documents of neighbouring passages, from all over the set."""
    texts = passages(public, code)
    joined = ["\n\n".join(texts[at : at + PASSAGES_A_DOCUMENT]) for at in range(0, len(texts), PASSAGES_A_DOCUMENT)]
    return leading(joined[:: max(1, count_words(texts) // words)], words)


def _seconds(pythons: Sequence[Path], generator: object, texts: Sequence[str]) -> dict[tuple[Path, str], float]:
    """Time each release's methods, each in a process of its own, on all texts but the first, which loads the models.

    They take turns on each text, so that the machine's load falls on all alike.
    """
    seconds = defaultdict[tuple[Path, str], float](float)
    with ExitStack() as stack:
        timers = {}
        for python, method in ((python, method) for python in pythons for method in METHODS):
            line = [str(python), str(Path(__file__).with_name("timer.py")), json.dumps(generator)]
            timer = subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            timers[python, method] = stack.enter_context(timer)
        for place, text in enumerate(texts):
            for (python, method), timer in timers.items():
                assert timer.stdout
                print(json.dumps([method, text]), file=timer.stdin, flush=True)
                seconds[python, method] += float(timer.stdout.readline()) * (place > 0)
    return seconds


def _rows(public: Path, released: Path) -> Iterator[list[str]]:
    udpipe = {"parser": "udpipe", "parser_model": str(public / "data/parsers/sv_talbanken.udpipe")}
    runs: list[tuple[str, str, dict[str, str]]] = [(code, f"`{code}`", {}) for code in TEXTS]
    runs += [("sv", "`sv`, UDPipe", udpipe), ("en", "`en`, `--method paper`", {"method": "paper"})]
    today = Path(sys.executable)
    for code, name, options in runs:
        texts = _documents(public, code, ENGLISH_WORDS if (code, options) == ("en", {}) else OTHER_WORDS)
        seconds, row = _seconds([today, released], [code, options], texts), [name]
        for method in METHODS:
            own = seconds[today, method]
            row += [f"{count_words(texts[1:]) / own:,.0f}", f"{seconds[released, method] / own:.2f}"]
        yield row


def report(public: Path, released: Path) -> None:
    """Print each language's rates."""
    header = [title for method in METHODS for title in (f"`{method}`, words/s", "Times as fast as 0.2.0")]
    print_table(["Language", *header], _rows(public, released))
