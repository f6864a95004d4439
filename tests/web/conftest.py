"""A real server on a free loopback port, and a real browser."""

import json
import shutil
from http.client import HTTPConnection
from threading import Thread
from typing import NamedTuple

import pytest

from web.tower import open_quiz

OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


class Reply(NamedTuple):
    status: int
    headers: object
    body: bytes

    @property
    def json(self):
        assert self.headers["Content-Type"] == "application/json"
        return json.loads(self.body)

    @property
    def error(self):
        return self.json["error"]


class Server:
    def __init__(self, host):
        """It listens on loopback, whatever `host` it is told that it has."""
        pytest.importorskip("fastapi", reason="needs the extra 'web'")
        pytest.importorskip("uvicorn", reason="needs the extra 'web'")
        from quinductor_core.web.running import address_of, listen, server_for

        listener = listen("127.0.0.1", 0)
        self.port, self.url = listener.getsockname()[1], address_of(listener)
        self._server = server_for(host)
        self._thread = Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()

    def interrupt(self):
        self._server.should_exit = True

    def stop(self):
        self.interrupt()
        self._thread.join()

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def call(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    def post(self, route, **fields):
        return self.call("POST", f"/api/{route}", json.dumps(fields), {"Content-Type": "application/json"})


def _serving(request):
    running = Server(getattr(request, "param", "127.0.0.1"))
    yield running
    running.stop()


server = pytest.fixture(_serving, scope="session", name="server")
# For a test that needs one with nothing loaded, or that stops it.
own_server = pytest.fixture(_serving, name="own_server")


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    executable = shutil.which("chromium") or pytest.skip("needs chromium on the PATH")
    api.expect.set_options(timeout=30_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=OFFLINE)


@pytest.fixture(scope="module")
def watched_tab(browser):
    """One tab for a module's tests, since a new one takes seconds, and the list of what goes wrong in it."""
    context, problems = browser.new_context(locale="en-GB"), []
    context.on("weberror", lambda failure: problems.append(failure.error))
    context.on("console", lambda message: "Content Security Policy" in message.text and problems.append(message.text))
    tab = context.new_page()
    yield tab, context.new_cdp_session(tab), problems
    context.close()


@pytest.fixture
def page(watched_tab, server):
    """The page with an empty library. No script may fail, or break the policy that forbids other hosts."""
    tab, devtools, problems = watched_tab
    problems.clear()
    tab.goto(f"{server.url}static/icon.svg")
    devtools.send("Storage.clearDataForOrigin", {"origin": server.url, "storageTypes": "indexeddb,local_storage"})
    tab.set_viewport_size({"width": 1280, "height": 800})
    tab.goto(server.url)
    tab.wait_for_selector("#compose")
    yield tab
    for other in tab.context.pages[1:]:
        other.close()
    tab.context.set_offline(False)
    tab.unroute_all()
    assert problems == []


@pytest.fixture
def tower(page):
    """The page with the quiz of tower.py open, so that a test depends on no generated question."""
    open_quiz(page)
    return page
