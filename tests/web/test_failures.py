import pytest

from quinductor_core.pipeline import Pipeline
from web.steps import GREEK, JSON, TEXT


@pytest.mark.parametrize(
    ("route", "fields", "message"),
    [
        ("generate", {}, "text: Field required"),
        ("generate", {"text": 5}, "text: Input should be a valid string"),
        ("generate", {"text": " \n"}, "The text is empty"),
        ("generate", {"text": "Half \ud83d a pair."}, "text: "),
        ("generate", {"text": GREEK}, "if it is not, give its language. "),
        ("generate", {"text": TEXT, "lang": "en"}, "Did you mean 'language'"),
        ("generate", {"text": TEXT, "\ud83d": 1}, "Wrong request"),
        ("generate", {"text": TEXT, "language": "english"}, "Did you mean 'en'"),
        ("generate", {"text": TEXT, "max_questions": 0}, "max_questions: "),
        ("generate", {"text": TEXT, "min_score": float("nan")}, "min_score: "),
        ("generate", {"text": TEXT, "choices": 1}, "choices: "),
        ("generate", {"text": TEXT, "answer": "a zebra"}, "not in the text"),
        ("generate", {"text": TEXT, "answer": [5, 5000]}, "not in the text"),
        ("generate", {"text": TEXT, "answer": [5]}, "answer: give a phrase"),
        ("export", {"format": "moodel", "pairs": [{"question": "Who?", "answer": "Bo"}]}, "Did you mean 'moodle'"),
        ("export", {"format": "csv", "pairs": []}, "pairs: "),
        ("export", {"format": "csv", "pairs": [{"question": "Who?", "answer": " "}]}, "pairs.0.answer: it is empty"),
        ("read", {}, "name: Field required"),
    ],
)
def test_a_wrong_request_is_told_why(server, route, fields, message):
    reply = server.post(route, **fields)
    assert reply.status == 400
    assert message in reply.error


@pytest.mark.parametrize(
    ("request_line", "body", "headers", "status", "message"),
    [
        ("POST /api/generate", "{", JSON, 400, "not valid JSON"),
        ("POST /api/generate", "[]", JSON, 400, "not a JSON object"),
        ("POST /api/generate", b"\xff\xff{", JSON, 400, "body"),
        ("POST /api/generate", '{"text": "Bo came."}', {"Content-Type": "text/plain"}, 400, "application/json"),
        ("POST /api/read?name=a.txt", "--x--", {"Content-Type": "multipart/form-data; boundary=x"}, 400, "form"),
        ("POST /api/read?name=a.docx", b"PK\x03\x04 torn", {}, 400, "a.docx"),
        ("GET /api/generate", None, {}, 405, "/docs"),
        ("GET /api/nothing", None, {}, 404, "/docs"),
    ],
)
def test_a_malformed_request_is_told_why(server, request_line, body, headers, status, message):
    reply = server.call(*request_line.split(), body, headers)
    assert reply.status == status
    assert message in reply.error


def test_a_crash_is_json_too_and_the_server_goes_on(own_server, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Pipeline, "scored", lambda *_: 1 / 0)
        reply = own_server.post("generate", text=TEXT)
    assert (reply.status, "ZeroDivisionError" in reply.error) == (500, True)
    assert own_server.post("generate", text=TEXT).json["pairs"]
