"""A client of 0.2.0's HTTP routes, and the quiz that its page left in a browser."""

import csv
import io
import json
import re
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from compatibility.earlier import RELEASED, stored
from web.conftest import browser  # noqa: F401 - a fixture
from web.steps import answers, export, generate, highlights, questions, titles, values

TEXT = "Margaret Dunn designed the tower in 1862."


@pytest.fixture(scope="module")
def address():
    for library in ("fastapi", "uvicorn"):
        pytest.importorskip(library, reason="needs the extra 'web'")
    command = [sys.executable, "-m", "quinductor_core", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as server:
        try:
            yield next(found[0] for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
        finally:
            server.terminate()


def call(address, path, body=None, status=200):
    connection = HTTPConnection(urlsplit(address).netloc, timeout=120)
    headers = {"Content-Type": "application/json"} if isinstance(body, dict) else {}
    connection.request("GET" if body is None else "POST", path, json.dumps(body) if headers else body, headers)
    reply = connection.getresponse()
    content = reply.read()
    connection.close()
    assert reply.status == status, content
    return json.loads(content) if reply.headers["Content-Type"] == "application/json" else content


def fields(schema):
    return set(stored("web/openapi.json")["components"]["schemas"][schema]["properties"])


def test_the_routes_take_and_give_the_fields_that_they_did(address):
    info = call(address, "/api/info")
    assert fields("Info") <= info.keys()
    assert fields("Limits") <= info["limits"].keys()
    assert fields("Language") <= info["languages"][0].keys()
    assert fields("Format") <= info["formats"][0].keys()
    assert {"csv", "gift", "moodle", "qti", "anki", "html"} <= {one["name"] for one in info["formats"]}

    read = call(address, "/api/read?name=a.md", f"**{TEXT}**".encode())
    assert fields("Reading") <= read.keys()
    assert [(one["source"], one["text"].strip()) for one in read["documents"]] == [("a.md", TEXT)]

    request = {"text": TEXT, "language": "en", "max_questions": 1, "min_score": 0, "choices": 4, "seed": 1}
    for answer in ("1862", [36, 40]):
        made = call(address, "/api/generate", request | {"answer": answer})
        [pair] = made["pairs"]
        assert fields("Questions") <= made.keys()
        assert fields("Pair") <= pair.keys()
        assert (pair["question"], len(pair["distractors"])) == ("When did Margaret Dunn design the tower?", 3)

    pairs = [{name: pair[name] for name in fields("Pair")}, {"question": "Who designed it?", "answer": "Dunn"}]
    assert b"Who designed it?" in call(
        address, "/api/export", {"format": "gift", "pairs": pairs, "title": "A", "seed": 2}
    )
    assert call(address, "/api/export", {"format": "none", "pairs": pairs}, status=400)["error"]


@pytest.fixture
def reopened(browser, address):  # noqa: F811
    """Today's page, in a browser that has what the released page stored."""
    storage = [{"name": name, "value": value} for name, value in stored("web/storage.json").items()]
    context = browser.new_context(
        storage_state={"cookies": [], "origins": [{"origin": address, "localStorage": storage}]}
    )
    page = context.new_page()
    page.goto(address)
    page.wait_for_selector(".card")
    yield page
    context.close()


def shown(page):
    return {
        "title": page.input_value("#title"),
        "text": page.text_content("#passage"),
        "questions": questions(page),
        "answers": answers(page),
        "wrong": values(page, '[aria-label^="A wrong answer to question"]'),
        "ticked": page.locator('[aria-label^="Include question"]').evaluate_all(
            "boxes => boxes.map(box => box.checked)"
        ),
        "highlights": highlights(page),
        "stale": page.locator(".card", has_text="no longer in the text").count(),
    }


def test_the_quiz_opens_whole_and_survives_being_stored_again(reopened):
    assert shown(reopened) == stored("web/shown.json")
    reopened.fill("#title", "Renamed")
    reopened.reload()
    reopened.wait_for_selector(".card")
    assert shown(reopened) == stored("web/shown.json") | {"title": "Renamed"}
    assert titles(reopened) == ["Renamed"]


def test_the_quiz_exports_what_it_exported(reopened):
    files = (RELEASED / "web" / "quiz.csv").read_bytes(), export(reopened, "csv")[1]
    before, now = (list(csv.DictReader(io.StringIO(file.decode("utf-8-sig")))) for file in files)
    assert [{column: row[column] for column in before[0]} for row in now] == before


def test_generating_again_keeps_the_edits_and_leaves_the_removed_question_out(reopened):
    before = stored("web/shown.json")
    generate(reopened, f"{before['text']} Nora Blake founded the school in 1931.")
    now = questions(reopened)
    assert any("school" in text for text in now + answers(reopened))
    assert now[: len(before["questions"])] == before["questions"]
    assert {
        "In your own words: What stands by the sea?",
        "What happened to the wall?",
        "What is next to the tower?",
    } <= set(now)
    assert "When was the lamp lit?" not in now
    assert not any("3 May 1867" in answer for answer in answers(reopened))
