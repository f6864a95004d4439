import os
from dataclasses import replace
from functools import cache
from html.parser import HTMLParser
from pathlib import Path

import pytest

from quinductor_core import Generator, Pair, Part, export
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
        *(replace(_pair(text, text, sentence=text), accepted=(text, "other")) for text in AWKWARD),
        *(_pair(f"{text}?", text, f"{text}!", "plain", sentence=text) for text in AWKWARD),
        _pair("First line\n\n// second line?", "one", "two", sentence=""),
        _pair("من بنى البرج؟", "البناؤون", "الصيادون", "التجار", sentence="بنى البناؤون البرج.", language="ar"),
    ]


@pytest.fixture
def kinds():
    """An item for each way of answering, by name."""
    sides = (Part("Ann", "lit the lamp"), Part("Bo", "built the wall"), Part("Cy", "rang the bell"))
    steps = (Part("Venus rises"), Part("The lamp is lit"), Part("The ship docks"))
    return {
        "choice": _pair("Who lit the lamp?", "Ann", "Bo", "Cy"),
        "typed": replace(_pair("Where is the lamp?", "in the tower"), accepted=("in the tower", "the tower", "tower")),
        "number": _pair("How deep is the bay, in metres?", "2.5"),
        "long": replace(_pair("What does “reef” mean?", "a long ridge of rock just under the sea"), type="term"),
        "gap": replace(_pair("Ann lit _____ at dusk.", "the lamp"), type="gap", accepted=("the lamp", "lamp")),
        "menu": replace(_pair("Bo built _____ in May.", "the wall", "the pier", "the shed"), type="gap"),
        "year": replace(_pair("The tower was built in _____.", "1862"), type="gap", accepted=("1862",)),
        "true": replace(_pair("Ann lit the lamp.", "True"), type="truefalse"),
        "false": replace(_pair("Bo lit the lamp.", "false"), type="truefalse"),
        "matching": replace(_pair("Match them.\n1. Ann", "Ann – lit the lamp"), type="matching", parts=sides),
        "ordering": replace(_pair("Order them.\na) Venus rises", "a, c, b"), type="ordering", parts=steps),
        "plugin": replace(_pair("What has a face and no eyes?", "clock"), type="riddle", accepted=("clock",)),
    }


@pytest.fixture
def awkward(kinds):
    """Each awkward text as a gap, a gap with options, a statement, and a side of a pair or a step."""
    made = []
    for text in AWKWARD:
        around, parts = text.replace("_", "").strip(), (Part(text, f"{text}!"), Part("left", "right"))
        gap = replace(kinds["gap"], question=f"{around} _____ {around}", answer=text, accepted=(text, "other"))
        made += [gap, replace(gap, distractors=("plain",)), replace(kinds["true"], question=text)]
        made += [replace(kinds[name], parts=parts) for name in ("matching", "ordering")]
    return made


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
