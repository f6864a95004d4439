"""Web pages' clutter, subtitles, reStructuredText, MDX, notebooks, and HTML in records."""

import json

import pytest

from quinductor_core import QuinductorError
from quinductor_core.documents import streams
from quinductor_core.documents.cleaning import clean
from quinductor_core.documents.formats import html
from quinductor_core.documents.loading import read_bytes
from quinductor_core.errors import TooLargeError

DECOY = "Oskar Lind sold the harbour in 1999."
STORY = "Ann rowed out to the wreck at dawn. She brought eleven sailors back to the island before the tide turned."
ARTICLE = f"<h1>The wreck</h1><p>{STORY}</p><p>The sailors thanked her.</p>"
READ = f"The wreck\n{STORY}\nThe sailors thanked her."


def read(content, name):
    [document] = read_bytes(content.encode() if isinstance(content, str) else content, name)
    return document


def prose(content, name):
    return clean(read(content, name)).text.strip()


@pytest.mark.parametrize(
    "clutter",
    [
        f'<div id="onetrust-banner-sdk"><p>{DECOY}</p></div>',
        f'<div class="x7Qa"><p>We set cookies. {DECOY}</p><button>OK</button></div>',
        f'<div class="css-1"><p>{DECOY}</p><form><input type="email"></form></div>',
        f'<section id="comments"><h2>Comments</h2>{f"<p>{DECOY}</p>" * 30}</section>',
        f'<div class="RelatedStories_list__3x"><p>{DECOY}</p></div>',
        f'<div class="card"><h3><a href="/b">Harbour sold</a></h3><p>{DECOY}</p></div>',
        f'<a href="/b"><div><p>{DECOY}</p></div></a>',
        f'<ul><li><a href="/b">{DECOY}</a></ul>',
        f'<p class="author-bio">{DECOY}</p>',
        '<div class="menu"><a href="/">Home</a> | Shop</div>',
    ],
)
@pytest.mark.parametrize("page", ["{0}{1}", "{1}{0}", '<div class="sidebar-layout"><div>{1}</div>{0}</div>'])
def test_what_a_site_adds_is_left_out(page, clutter):
    assert prose(page.format(clutter, ARTICLE), "a.html") == READ


@pytest.mark.parametrize(
    "page",
    [
        f'<article class="post tag-cookies author-ann">{ARTICLE}</article><div><p>{DECOY}</p></div>',
        f'<nav>Home</nav><div class="a"><p>{DECOY}</p></div><div class="b">{ARTICLE}</div>',
        f'<header><h1>Coast News</h1></header><div itemprop="articleBody">{ARTICLE}</div><p>{DECOY}</p>',
    ],
)
def test_clutter_without_a_name_lies_outside_the_article(page):
    assert prose(page, "a.html") == READ


@pytest.mark.parametrize("name", ["menu", "comments", "cookies", "social-history", "navigation", "related-species"])
def test_a_section_is_read_whatever_its_id(name):
    page = f'<nav>Home</nav><section id="a">{ARTICLE}</section><section id="{name}"><h2>More</h2>{DECOY}</section>'
    assert prose(page, "a.html") == f"{READ}\nMore\n{DECOY}"


SRT = (
    "1\n00:00:01,000 --> 00:00:03,000\n{\\an8}<i>Ann rowed out...</i>\n\n"
    "2\n00:00:03,100 --> 00:00:05,000 X1:40\n[waves]\n...to the wreck in\n\n"
    "3\n00:00:09,000 --> 00:00:10,000\n1903\nwith Tom.\n"
    '4\n00:00:10,000 --> 00:00:12,000\n- Who ran?\n- <font color="red">EVA: </font>Bo &amp; I ran.\n'
)
VTT = (
    f"WEBVTT - {DECOY}\nKind: captions\n\nSTYLE\n::cue {{ color: red }}\n\nNOTE\n{DECOY}\n\n"
    "intro\n00:01.000 --> 00:03.000 line:0\n<v Ann>Ann<00:00:01.500><c> rowed out</c>\n\n"
    "00:03.000 --> 00:05.000\nAnn rowed out\nto the wreck in 1903 with Tom.\n\n"
    "00:05.000 --> 00:06.000\n<v Tom>Who ran?\n\n00:06.000 --> 00:07.000\n&gt;&gt; Bo &amp; I ran. (LAUGHS)\n"
)


@pytest.mark.parametrize(("text", "name"), [(SRT, "a.srt"), (SRT, "-"), (VTT, "a.vtt"), (VTT, "a.txt")])
@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")])
def test_subtitles(text, name, ending, encoding):
    found = prose(text.replace("\n", ending).encode(encoding), name)
    assert found == "Ann rowed out to the wreck in 1903 with Tom.\nWho ran?\nBo & I ran."


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_restructured_text(sample, ending):
    first, second = sample.paragraphs
    first = first.replace("Margaret Dunn", "**Margaret\n  Dunn**").replace("granite", ":term:`granite`")
    rule = "=" * len(sample.heading)
    text = (
        f":author: {DECOY}\n\n.. _top:\n\n{rule}\n{sample.heading}\n{rule}\n\n.. {DECOY}\n   {DECOY}\n\n- {first}\n\n"
        f"::\n\n    {DECOY}\n\n.. code-block:: text\n   :caption: {DECOY}\n\n   {DECOY}\n\n>>> a\n{DECOY}\n\n"
        f".. toctree::\n\n   {DECOY}\n\n.. versionadded:: 2\n   :class: a\n\n   .. note:: {second}\n"
    )
    sample.check(read(text.replace("\n", ending), "a.rst"))


@pytest.mark.parametrize(
    "table",
    [
        "+-----+-----------+\n| Ann | She rowed |\n|     | out.      |\n+-----+-----------+\n",
        "=== =========\nAnn She rowed\n    out.\n=== =========\n",
        ".. list-table::\n\n   * - Ann\n     - She rowed\n       out.\n",
    ],
)
def test_tables_in_restructured_text(table):
    assert prose(table, "a.rst") == "Ann\nShe rowed out."


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_mdx(sample, ending):
    first, second = sample.paragraphs
    first = first.replace("granite", '<Tip color={{a: "b>"}}>granite</Tip>')
    text = (
        f"---\ntitle: {DECOY}\n---\nimport {{\n  Tip\n}} from 'a'\n\nexport const a = {{\n\n  b: '{DECOY}'\n}}\n\n"
        f"# {sample.heading} {{#top}}\n\n{{/* {DECOY} */}}\n\n<Tabs\n  note='{DECOY}'>\n  <Tab>\n    {first}\n"
        f"  </Tab>\n</Tabs>\n\n:::tip[Hint]\n{second} Oskar Lind sold {{count}} boats.\n:::\n\n```js\n{DECOY}\n```\n"
    )
    sample.check(read(text.replace("\n", ending), "a.mdx"))


def test_the_text_of_an_admonition_is_no_code():
    assert prose('!!! note "Tides"\n\n    Ann rowed.\n\n> [!TIP]\n> Tom ran.', "a.md") == "Ann rowed.\nTom ran."


@pytest.mark.parametrize("name", ["a.ipynb", "-"])
def test_a_notebook(sample, name):
    cells = [
        {"cell_type": "code", "source": ["'''\n```\n", DECOY], "outputs": [{"text": DECOY}]},
        {"cell_type": "raw", "source": DECOY},
        {"cell_type": "markdown", "source": sample.text},
    ]
    sample.check(read(json.dumps({"cells": cells}, indent=1), name))


@pytest.mark.parametrize(("name", "message"), [("a.ipynb", "not a notebook"), ("a.srt", "no cue with times")])
def test_a_file_that_is_not_what_its_name_says(name, message):
    with pytest.raises(QuinductorError, match=message):
        read(STORY, name)


@pytest.mark.parametrize(
    ("field", "expected"),
    [
        ("<p>Ann <b>rowed</b>.</p><p>Tom&nbsp;ran.", "Ann rowed.\nTom ran."),
        ("Ann <em>rowed</em>.\n\nTom ran.", "Ann rowed.\nTom ran."),
        ("Ann &amp; Tom rowed.", "Ann & Tom rowed."),
        ("The <p> tag opens a paragraph, and 1 < 2.", "The <p> tag opens a paragraph, and 1 < 2."),
    ],
)
def test_html_in_a_record(field, expected):
    assert prose(json.dumps({"text": field}), "a.jsonl") == prose(f'id,text\n1,"{field}"', "a.csv") == expected


def test_only_a_page_s_prose_counts_against_its_limit(monkeypatch):
    bulk = f"<script>{'a<b;' * 500}</script><img src='data:{'a' * 2000}'><!-- {'a' * 2000} -->"
    monkeypatch.setattr(html, "MAX_TAGS", 100)
    with streams.limited_to(500):
        assert prose(bulk + ARTICLE, "a.html") == READ
        for name in ("a.html", "a.md", "a.rst"):
            with pytest.raises(TooLargeError, match="more than 500 characters"):
                read(ARTICLE * 10, name)
    with pytest.raises(TooLargeError, match="more than 100 tags"):
        read("<b></b>" * 60, "a.html")
