import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from quinductor_core import Generator
from quinductor_core.items.pair import record_of
from quinductor_core.parsing.text_parser import BATCH_SENTENCES, TextParser
from quinductor_core.pipeline import Pipeline
from quinductor_core.plugins import registry
from support import ROOT, conllu
from web.steps import GREEK, JSON, SWEDISH, TEXT, word_file

LONG = "Bo sold goats. " * 3 * BATCH_SENTENCES
CODES = [pack.code for pack in registry().languages()]


def expected(text, language="en", **options):
    return json.loads(json.dumps([record_of(pair) for pair in Generator(language).generate(text, **options)]))


def spy(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(given) or original(*given))
    return calls


def test_info_lists_what_is_installed(server):
    info = server.call("GET", "/api/info").json
    assert [language["code"] for language in info["languages"]] == CODES
    assert {"code": "en", "name": "English", "direction": "ltr", "experimental": False} in info["languages"]
    formats = {one["name"] for one in info["formats"]}
    assert formats >= {"csv", "gift", "moodle", "qti", "anki", "html", "practice", "quiz"}
    assert "jsonl" not in formats


@pytest.mark.parametrize(
    "options",
    [
        *({}, {"max_questions": 1}, {"min_score": 0}, {"answer": "1862"}, {"answer": (0, 13)}),
        {"types": ["mixed"], "order": "text", "choices": 3, "max_questions": 3},
    ],
)
def test_it_gives_what_the_python_api_does(server, options):
    reply = server.post("generate", text=TEXT, **options).json
    assert reply["pairs"]
    assert reply == {"language": "en", "pairs": expected(TEXT, **options), "warnings": []}


def test_choices_add_distractors(server):
    [pair] = server.post("generate", text=TEXT, answer="1862", max_questions=1, choices=3).json["pairs"]
    assert len({pair["answer"], *pair["distractors"]}) == 3


def test_the_settings_apply(own_server):
    Path("quinductor.toml").write_text('lang = "en"\nmax = 1')
    assert len(own_server.post("generate", text=TEXT).json["pairs"]) == 1
    reply = own_server.post("generate", text=GREEK).json
    assert reply["warnings"] == ["The text looks like 'el', but was read as English. Check the language."]


def test_concurrent_callers_get_their_own_results_from_models_loaded_once(own_server, monkeypatch):
    texts = [(TEXT.replace("1862", str(year)), "en") for year in range(1850, 1856)]
    texts += [(SWEDISH.replace("1862", str(year)), "sv") for year in range(1850, 1853) if "sv" in CODES]
    wanted = [{"language": code, "pairs": expected(text, code), "warnings": []} for text, code in texts]
    loads = spy(monkeypatch, Pipeline, "__init__")
    with ThreadPoolExecutor(12) as pool:
        replies = list(pool.map(lambda one: own_server.post("generate", text=one[0]).json, texts * 2))
    assert replies == wanted * 2
    assert len(loads) == len({code for _, code in texts})


def test_a_text_is_parsed_once_for_several_requests(own_server, monkeypatch):
    batches = spy(monkeypatch, TextParser, "_parse")
    for options in ({}, {"choices": 4}, {"answer": "1903"}):
        assert own_server.post("generate", text=TEXT, **options).json["pairs"]
    assert len(batches) == 1


@pytest.mark.parametrize("route", ["/api/generate", "/page/items"])
def test_a_busy_server_still_answers_and_drops_work_that_nobody_waits_for(own_server, monkeypatch, route):
    started, left, sizes, parse = Event(), Event(), [], TextParser._parse

    def held(text_parser, sentences):
        sizes.append(len(sentences))
        started.set()
        assert left.wait(60)
        return parse(text_parser, sentences)

    monkeypatch.setattr(TextParser, "_parse", held)
    connection = own_server.connect()
    connection.request("POST", route, json.dumps({"text": LONG, "language": "en"}), JSON)
    assert started.wait(60)
    connection.close()
    assert own_server.call("GET", "/").status == 200
    left.set()
    assert own_server.post("generate", text=TEXT).json["pairs"]
    assert sizes == [BATCH_SENTENCES, 3]


def test_stopping_the_server_ends_long_work_with_a_reply(own_server, monkeypatch):
    parse = TextParser._parse
    monkeypatch.setattr(TextParser, "_parse", lambda *given: own_server.interrupt() or parse(*given))
    reply = own_server.post("generate", text=LONG, language="en")
    assert (reply.status, "was stopped" in reply.error) == (503, True)


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.txt", "Bo sålde getter.".encode("utf-16"), ["Bo sålde getter."]),
        ("a.md", b"Bo sold **two** [goats](goats.html).", ["Bo sold two goats."]),
        ("a.html", b"<p>Bo sold <b>two</b> goats &amp; a hen.<script>x()</script>", ["Bo sold two goats & a hen."]),
        ("a.docx", word_file("Bo sold goats.", "Al came."), ["Bo sold goats.\n\nAl came."]),
        ("a.md", b"1. Feed the goats.\n2. Milk them.", ["1. Feed the goats.\n\n2. Milk them."]),
        (
            "a.md",
            b"|A|B|\n|-|-|\n|Kid|a young goat|\n|Ram|a male sheep|",
            ["A\n\nB\n\nKid: a young goat\n\nRam: a male sheep"],
        ),
        ("a.conllu", conllu("Bo/PROPN/2/nsubj came/VERB/0/root +./PUNCT/2/punct").encode(), ["Bo came."]),
        ("a.jsonl", b'{"text": "Bo sold goats."}\n{"text": "Al came."}', ["Bo sold goats.", "Al came."]),
    ],
)
def test_a_file_gives_its_prose(server, name, content, texts):
    reading = server.call("POST", f"/api/read?name={name}", content).json
    assert [document["text"].strip() for document in reading["documents"]] == texts
    assert all(document["source"].startswith(name) for document in reading["documents"])
    assert reading["warnings"] == []


def test_a_files_headings_have_their_places_in_its_text(server):
    content = "# 🐐 Goats\n\nBo **sold** goats.\n\n## Sheep\n\nAl came.".encode()
    [document] = server.call("POST", "/api/read?name=a.md", content).json["documents"]
    found = [(one["title"], one["level"], document["text"][one["start"] :][:5]) for one in document["sections"]]
    assert (found, document["pages"]) == ([("🐐 Goats", 1, "🐐 Goa"), ("Sheep", 2, "Sheep")], [])


def test_a_readers_warning_reaches_the_caller_each_time(server):
    for _ in range(2):
        [warning] = server.call("POST", "/api/read?name=old.txt", "Bo sålde getter.".encode("cp1252")).json["warnings"]
        assert "old.txt" in warning


def test_a_files_name_is_never_opened(server):
    Path("secret.txt").write_text("Private words.")
    reading = server.call("POST", f"/api/read?name={Path('secret.txt').resolve()}", b"Sent words.").json
    assert [document["text"] for document in reading["documents"]] == ["Sent words."]


def test_generated_and_bare_pairs_are_exported_in_their_order(server):
    pairs = [{"question": "Who sold goats?", "answer": "Bo"}, *server.post("generate", text=TEXT).json["pairs"]]
    reply = server.post("export", format="csv", pairs=pairs)
    rows = csv.DictReader(io.StringIO(reply.body.decode("utf-8-sig")))
    assert [row["question"] for row in rows] == [pair["question"] for pair in pairs]
    assert reply.headers["Content-Type"].startswith("text/csv")


def test_the_reference_and_the_manual_have_every_route(server):
    paths = server.call("GET", "/openapi.json").json["paths"]
    routes = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert routes == {"GET /api/info", "POST /api/read", "POST /api/generate", "POST /api/export"}
    for page in (server.call("GET", "/docs").body.decode(), (ROOT / "docs/web.md").read_text(encoding="utf-8")):
        assert set(re.findall(r"(?:GET|POST) /api/\w+", page)) == routes
