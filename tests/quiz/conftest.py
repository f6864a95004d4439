import os
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import pytest

from quinductor_core import Generator, Pair, export
from quinductor_core.items.choices import with_choices

_generator = cache(Generator)
CHECKERS = "QUINDUCTOR_TEST_CHECKERS"
AWKWARD = [
    "<b>bold</b> & <script>alert(1)</script> &amp; ]]>",
    "{a=b} ~c #d ::e:: ####f",
    r"C:\new\table \n \\ \{",
    "// no comment",
    "[html]x",
    "%50% off",
    "=1+1",
    "TRUE",
    "a -> b &&058;",
    r"2 * 3 \* 4",
    r"\(x\) \[y\] $$z$$ `w` [latex]v[/latex] [$]u[/$]",
    "[sound:a.mp3] {{c1::b}} {{Answer}} [[type:Answer]] @@PLUGINFILE@@ _____",
    "\"quoted\", 'single'; 日本語 🙂",
]


def _pair(question, answer, *distractors, sentence="The keepers lit the lamp.", language="en"):
    place = {"source": None, "answer_start": 0, "answer_end": 0, "template": "", "score": 0.9, "language": language}
    return Pair(question=question, answer=answer, sentence=sentence, distractors=distractors, **place)


class Shown(HTMLParser):
    """The text that a browser shows for some HTML, and the tags that it meets."""

    def __init__(self, html):
        super().__init__()
        self.runs, self.tags = [], set()
        self.feed(html)
        self.close()
        self.text = "".join(self.runs)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.runs.append("\n" * (tag == "br"))

    def handle_data(self, data):
        self.runs.append(data)


@pytest.fixture
def pair():
    return _pair


@pytest.fixture
def shown():
    return Shown


@pytest.fixture
def pairs():
    """Each awkward text in every field, as a short answer and as multiple choice; then line breaks and Arabic."""
    return [
        *(_pair(text, text, sentence=text) for text in AWKWARD),
        *(_pair(f"{text}?", text, f"{text}!", "plain", sentence=text) for text in AWKWARD),
        _pair("First line\n\n// second line?", "one", "two", sentence=""),
        _pair("من بنى البرج؟", "البناؤون", "الصيادون", "التجار", sentence="بنى البناؤون البرج.", language="ar"),
    ]


@pytest.fixture
def written(tmp_path):
    """Export pairs to a file of some extension, and give its path."""

    def write(pairs, extension, **options):
        export(pairs, tmp_path / f"quiz{extension}", **options)
        return tmp_path / f"quiz{extension}"

    return write


@pytest.fixture(scope="session")
def checkers(pytestconfig):
    if not os.environ.get(CHECKERS):
        pytest.skip(f"needs the independent readers: run tests/quiz/install_checkers.sh FOLDER, and set {CHECKERS}")
    return Path(pytestconfig.invocation_params.dir, os.environ[CHECKERS]).resolve()


@pytest.fixture
def wrong(pair):
    """Give the distractors for an answer's first place in a text. With no count, give as many as there are."""

    def find(text, question, answer, count=None, language="en", seed=0):
        analysis, start = _generator(language).analyse(text), text.index(answer)
        asked = replace(pair(question, answer), answer_start=start, answer_end=start + len(answer))
        found = (
            with_choices(analysis, [asked], n + 1, seed)[0].distractors for n in ([count] if count else range(1, 10))
        )
        return set(max(found, key=len))

    return find
