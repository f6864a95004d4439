"""Records, folders, encodings and limits."""

import gzip
import io
import json
from itertools import islice

import pytest

from quinductor_core import QuinductorError, read_documents
from quinductor_core.documents import decoding, streams
from quinductor_core.documents.loading import read_bytes, stream_outcomes
from quinductor_core.errors import TooLargeError

TEXTS = {
    "cp1252": "Åsa sålde ”färsk” fisk. Hääyöaie oli pitkä.",
    "cp1251": "Маяк построили на острове в 1862 году. Рабочие привезли гранит из карьера.",
    "cp1256": "بنى العمال المنارة على الجزيرة في القرن التاسع عشر. ونقلوا الحجارة من الجبل.",
    "cp932": "岬の灯台は明治の初めに建てられた。職人たちは山から石を運んだ。",
    "cp949": "사람들은 섬에 등대를 세웠다. 일꾼들은 산에서 돌을 가져왔다.",
}


def outcomes(data, name):
    found = stream_outcomes(io.BytesIO(data.encode() if isinstance(data, str) else data), name)
    return [str(one) if isinstance(one, QuinductorError) else (one.source, one.text) for one in found]


@pytest.mark.parametrize("code_page", TEXTS)
@pytest.mark.parametrize("encoding", ["own", "utf-8-sig", "utf-16"])
def test_encodings(code_page, encoding):
    text, encoding = TEXTS[code_page], code_page if encoding == "own" else encoding
    assert outcomes(text.encode(encoding), "a.txt") == [("a.txt", text)]
    assert outcomes(f"id;text\r\n1;{text}\r\n".encode(encoding), "a.csv") == [("a.csv#1", text)]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark(encoding):
    assert outcomes(TEXTS["cp1251"].encode(encoding), "a.txt") == [("a.txt", TEXTS["cp1251"])]


def test_a_code_page_that_shows_late():
    data = ("text\n" + "Owls hunt mice.\n" * 5000 + "Zoë ran.\n").encode("cp1252")
    assert outcomes(data, "a.csv")[-1] == ("a.csv#5002", "Zoë ran.")


@pytest.mark.parametrize(
    "table",
    [
        'id,text\n7,"Ann ran, fast.\nTom hid."\n',
        'Reading, year 5;;\n\nID;Level; Text \n;;\n7;easy;"Ann ran, fast.\nTom hid."\n;;\n',
        'Text\n\nsep=;\nbody\tdoc id\r\n"Ann ran, fast.\nTom hid."\t7\r\n',
        '```csv\nid, text\n7, "Ann ran, fast.\nTom hid."\n```',
    ],
)
def test_csv(table):
    assert outcomes(table, "a.csv") == [("a.csv#7", "Ann ran, fast.\nTom hid.")]


def test_a_bad_row_fails_alone():
    first, bad, last = outcomes("id,text\na,Ann ran.\nb,Tom ran, too.\n,Eva ran.\n", "-")
    assert (first, last) == (("-#a", "Ann ran."), ("-#4", "Eva ran."))
    assert "line 3 has more cells than the header" in bad


def test_an_unclosed_quote_does_not_swallow_the_rest_in_silence():
    first, bad = outcomes('id,text\na,Ann ran.\nb,"Tom ran.\nc,Eva ran.\n', "a.csv")
    assert first == ("a.csv#a", "Ann ran.")
    assert "line 3 opens a quote that is never closed" in bad


def test_a_bad_json_line_fails_alone(tmp_path):
    lines = [
        '{"id": 0, "text": "Ann ran."}',
        "{oops",
        "",
        "[1]",
        '{"name": "a"}',
        '{"text": 5}',
        '{"Text": "a\u2028b"}',
    ]
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress("\r\n".join(lines).encode()))
    errors = []
    documents = [(one.source, one.text) for one in read_documents("a.jsonl.gz", on_error=errors.append)]
    assert documents == [("a.jsonl.gz#0", "Ann ran."), ("a.jsonl.gz#7", "a\u2028b")]
    causes = ["2 is not valid JSON", "4 is not an object", "5 has no text field (it has: name)", "6: 'text' is not a"]
    assert all(f"line {cause}" in str(error) for cause, error in zip(causes, errors, strict=True))
    with pytest.raises(QuinductorError, match="line 2"):
        list(read_documents("a.jsonl.gz"))


class Endless(io.RawIOBase):
    def __init__(self, opening, piece):
        self.waiting, self.piece, self.given = opening, piece, 0

    def readable(self):
        return True

    def readinto(self, buffer):
        self.waiting = self.waiting or self.piece
        data, self.waiting = self.waiting[: len(buffer)], self.waiting[len(buffer) :]
        buffer[: len(data)] = data
        self.given += len(data)
        return len(data)


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize(("header", "record"), [("", json.dumps({"text": "Ann ran."})), ("id,text\n", "1,Ann ran.")])
def test_records_are_read_as_they_are_needed(pack, header, record):
    endless = Endless(pack(header.encode()), pack(f"{record}\n".encode() * 100))
    documents = islice(stream_outcomes(io.BufferedReader(endless), "-"), 1000)
    assert [document.text for document in documents] == ["Ann ran."] * 1000
    assert endless.given < 1_000_000


def test_an_overlong_record_fails_alone(monkeypatch):
    for module in (streams, decoding):
        monkeypatch.setattr(module, "MAX_CHARACTERS", 50)
    bad, good = outcomes(f'{{"text": "{"a" * 500}"}}\n{{"text": "b"}}', "a.jsonl")
    assert ("line 1 has more than 50 characters" in bad, good) == (True, ("a.jsonl#2", "b"))


def test_a_folder_is_read_in_the_order_of_its_names(tmp_path, caplog):
    names = ["a/z.md", "B.txt", "ch2.txt", "ch10.txt"]
    for name in [*reversed(names), ".hidden.txt", "~$lock.docx", "photo.jpg"]:
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_text("Ann ran.")
    (tmp_path / "in" / "loop").symlink_to(tmp_path / "in")
    assert [document.source for document in read_documents("in")] == [f"in/{name}" for name in names]
    assert "1 file(s), such as in/photo.jpg" in caplog.text


@pytest.mark.parametrize(
    ("data", "name", "message"),
    [
        (b"\xd0\xcf\x11\xe0 and so on", "a.docx", "locked with a password"),
        (b"PK\x03\x04 and no more", "a.docx", "damaged"),
        (b"\x89PNG\r\n", "a.png", "a picture"),
        (bytes(range(256)), "a.csv", "binary"),
        (gzip.compress(b"Ann ran. " * 50, mtime=0)[:-9], "a.txt.gz", "damaged gzip"),
        (b"name;age\nAnn;7\n", "a.csv", "no header with a text column"),
        (b'[\n{"text": "Ann ran."}\n]', "a.json", "not JSON Lines"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(data, name, message):
    [error] = outcomes(data, name)
    assert error.startswith(name)
    assert message in error


def test_what_unpacks_past_the_limit_is_refused(zipped):
    for data in (gzip.compress(b"a" * 5000), zipped({"word/document.xml": "a" * 5000})):
        with pytest.raises(TooLargeError, match="unpacks to more than 1,000 bytes"):
            list(read_bytes(data, "a", max_unpacked=1000))


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(streams.MAX_BYTES + 1)
    with pytest.raises(TooLargeError, match="more than 100 MB"):
        list(read_documents("a.txt"))
