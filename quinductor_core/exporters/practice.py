"""A quiz that pupils take in a browser, offline. It is the web page's own practice view, packed into one file."""

import posixpath
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, BinaryIO

from quinductor_core.exporters.entries import entries, title_of
from quinductor_core.exporters.exporter import CoreExporter, Quiz, one_line
from quinductor_core.exporters.markup import rendered
from quinductor_core.exporters.truth import truth_of
from quinductor_core.items.pair import Pair
from quinductor_core.packs.words import own_words, words_of
from quinductor_core.plugins import registry

PAGE_FILES = Path(__file__).parents[1] / "web" / "static"
START, STYLES = "pupil.js", ("base.css", "panes.css", "practice.css")

_IMPORT = re.compile(r'''(?<=from)\s*"(\.[\w./-]+\.js)"''')


def _modules(name: str, found: dict[str, str]) -> dict[str, str]:
    """Give an import map that holds a module and all that it imports. Each goes by its path in the page's folder."""

    def by_path(imported: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(name), imported[1]))
        _modules(path, found)
        return f' "{path}"'

    if name not in found:
        source = _IMPORT.sub(by_path, (PAGE_FILES / name).read_text(encoding="utf-8"))
        found[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return found


def _record(pair: Pair, options: Sequence[str], truths: list[str]) -> dict[str, Any]:
    truth = truth_of(pair)
    answer = one_line(pair.answer) if truth is None else truths[not truth]
    plain = ("type", "question", "sentence", "accepted", "answer_start", "answer_end")
    own = {"answer": answer, "distractors": [one for one in options if one != answer]}
    return {name: getattr(pair, name) for name in plain} | own | {"parts": [asdict(part) for part in pair.parts]}


class Practice(CoreExporter):
    """One HTML file, which marks the replies itself and sends nothing anywhere."""

    extensions = (".practice.html",)
    media_type = "text/html; charset=utf-8"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Write the passage and the items, with the page's words in their language."""
        own = (one for one in registry().languages() if one.code == quiz.language and own_words(one, "page"))
        pack = next(own, registry().language(None))
        truths = [words_of(quiz.language, "items")[key] for key in ("true", "false")]
        content = {
            "speech": {"code": pack.code, "direction": pack.manifest.direction, "words": words_of(pack, "page")},
            "writing": {"lang": quiz.language, "dir": quiz.direction},
            "title": title_of(quiz),
            "text": quiz.passage,
            "truths": truths,
            "records": [
                _record(pair, entry.options, truths) for pair, entry in zip(quiz.pairs, entries(quiz), strict=True)
            ],
        }
        styles = "".join((PAGE_FILES / "styles" / name).read_text(encoding="utf-8") for name in STYLES)
        stream.write(
            rendered("practice.html", content=content, styles=styles, start=START, modules=_modules(START, {}))
        )
