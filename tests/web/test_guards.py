import gzip
import re
import socket

import pytest

from quinductor_core.web import limits
from support import ROOT
from web.steps import word_file


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://school.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
    ],
)
@pytest.mark.parametrize("route", ["GET /api/info", "POST /api/read?name=a.txt", "OPTIONS /api/generate"])
def test_another_site_is_refused(server, route, headers):
    reply = server.call(*route.split(), headers=headers)
    assert (reply.status, "Another site" in reply.error) == (403, True)
    assert "Access-Control-Allow-Origin" not in reply.headers


def test_another_site_may_link_to_the_page_but_not_frame_it(server):
    def status(destination):
        return server.call("GET", "/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}).status

    assert (status("document"), status("iframe")) == (200, 403)


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("localhost", 200),
        ("LOCALHOST", 200),
        ("127.0.0.1", 200),
        ("[::1]", 200),
        ("rebound.example", 403),
        ("localhost.example", 403),
        ("127.0.0.1.example", 403),
        ("[broken", 403),
        ("", 403),
    ],
)
def test_only_its_own_names_are_answered(server, name, status):
    host = f"{name}:{server.port}"
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert server.call("GET", "/api/info", headers=headers).status == status


@pytest.mark.parametrize("own_server", ["quiz.school.example"], indirect=True)
def test_on_a_network_it_answers_to_the_given_name_and_the_computers(own_server):
    names = ("quiz.school.example", socket.gethostname(), "rebound.example")
    assert [own_server.call("GET", "/api/info", headers={"Host": name}).status for name in names] == [200, 200, 403]


def test_a_real_browser_cannot_call_it_for_another_site(page, server, own_server):
    form = f'<form method="post" enctype="text/plain" action="{server.url}api/read?name=a.txt"><button>Send</button>'
    page.route(f"{own_server.url}elsewhere", lambda route: route.fulfill(content_type="text/html", body=form))
    page.goto(f"{own_server.url}elsewhere")
    with page.expect_response(f"{server.url}api/*") as sent:
        page.click("button")
    assert sent.value.status == 403


def test_a_declared_size_is_refused_before_any_of_the_body_is_sent(server):
    reply = server.call("POST", "/api/generate", headers={"Content-Length": str(limits.BODY_BYTES + 1)})
    assert (reply.status, "limit of 20 MB" in reply.error) == (413, True)


def test_a_chunked_body_is_refused_before_its_end(server):
    connection = server.connect()
    connection.putrequest("POST", "/api/read?name=a.txt")
    connection.putheader("Transfer-Encoding", "chunked")
    connection.endheaders()
    for size in (limits.BODY_BYTES, 1):
        connection.send(b"%x\r\n%b\r\n" % (size, b"a" * size))
    assert connection.getresponse().status == 413
    connection.close()


def test_a_caller_that_sends_everything_first_still_hears_why(server):
    assert server.call("POST", "/api/read?name=a.txt", b"a" * 2 * limits.BODY_BYTES).status == 413


def test_a_small_chunked_body_is_read_whole(server):
    reply = server.call("POST", "/api/read?name=a.txt", iter([b"Bo sold ", b"two goats."]))
    assert reply.json["documents"][0]["text"] == "Bo sold two goats."


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("big.txt.gz", lambda size: gzip.compress(b" " * size, 1)),
        ("big.docx", lambda size: word_file("Bo sold two goats.", padding=size)),
    ],
)
def test_an_archive_that_unpacks_past_the_limit(server, name, pack):
    reply = server.call("POST", f"/api/read?name={name}", pack(limits.UNPACKED_BYTES + 1))
    assert reply.status == 413
    assert name in reply.error


def test_a_text_past_its_limit(server):
    reply = server.post("generate", text="a" * (limits.TEXT_CHARACTERS + 1))
    assert (reply.status, "200,001 characters, and the limit is 200,000" in reply.error) == (413, True)
    reply = server.call("POST", "/api/read?name=a.txt", b"word " * (limits.FILE_CHARACTERS // 4))
    assert (reply.status, "2,000,000 characters" in reply.error) == (413, True)
    reply = server.call("POST", "/api/read?name=a.jsonl", b'{"text": "a"}\n' * (limits.FILE_DOCUMENTS + 1))
    assert (reply.status, "10,000 records" in reply.error) == (413, True)


@pytest.mark.parametrize("path", ["/", "/docs", "/static/main.js", "/api/info", "/nowhere"])
def test_every_reply_carries_the_policy(server, path):
    headers = server.call("GET", path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/static/../app.py", "/static/..%2Fapp.py", "/static/app.py", "/redoc"])
def test_only_the_pages_files_are_served(server, path):
    assert server.call("GET", path).status == 404


def test_no_file_names_another_host(server):
    folder = ROOT / "quinductor_core/web/static"
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*.*")]
    for path in ["/docs", *(f"/static/{name}" for name in names)]:
        reply = server.call("GET", path)
        assert reply.status == 200
        assert not re.search(rb'https?://(?!www\.w3\.org/(1998|1999|2000)/)|["(]//', reply.body), path


def test_only_files_that_are_named_by_their_content_are_cached(server, monkeypatch, tmp_path):
    from quinductor_core.web.pages import STATIC

    def script():
        return re.search(r'src="(static/.*?)"', server.call("GET", "/").body.decode())[1]

    before = script()
    assert "immutable" in server.call("GET", f"/{before}").headers["Cache-Control"]
    assert {server.call("GET", path).headers["Cache-Control"] for path in ("/", "/page/words")} == {"no-store"}
    (tmp_path / "words.js").write_text("// Upgraded")
    monkeypatch.setitem(STATIC, "words.js", tmp_path / "words.js")
    assert script() != before
