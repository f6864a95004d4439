import os
import socket
import subprocess
import sys
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.util import find_spec
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import pytest

from support import ROOT

LOOPBACK = "127.0.0.1"


@pytest.fixture(scope="session", autouse=True)
def _no_network():
    """Refuse to look up any host but the mock server's, and fail the run if anything tried."""
    real, refused = socket.getaddrinfo, []

    def look_up(host, *arguments, **options):
        if host != LOOPBACK:
            refused.append(host)
            raise socket.gaierror(f"tests may not reach {host}")
        return real(host, *arguments, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", look_up)
        patch.setenv("no_proxy", LOOPBACK)
        patch.setenv("HF_HUB_OFFLINE", "1")
        yield
    assert refused == []


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Give a library's tiny model, training it on first use. Skip where the library is not installed."""

    @cache
    def train(library):
        if library != "udpipe" and find_spec(library) is None:
            pytest.skip(f"needs {library}: run `tox -e {library}`")
        scratch = tmp_path_factory.mktemp(library)
        model = scratch / ("tiny.udpipe" if library == "udpipe" else "tiny")
        script = Path(__file__).parent / "tiny" / f"train_{library}.py"
        variables = os.environ | {"PYTHONPATH": str(ROOT / "tests"), "OMP_NUM_THREADS": "1", "HF_HUB_OFFLINE": "1"}
        run = subprocess.run([sys.executable, script, model], cwd=scratch, env=variables, capture_output=True)
        assert run.returncode == 0, run.stderr.decode(errors="replace")[-3000:]
        return model

    return train


@pytest.fixture
def server(tmp_path):
    """Serve a folder on the loopback address, and record the paths asked for."""
    folder, requests = tmp_path / "served", []
    folder.mkdir()

    class Handler(SimpleHTTPRequestHandler):
        def send_head(self):
            requests.append(self.path)
            return super().send_head()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer((LOOPBACK, 0), partial(Handler, directory=folder)) as http:
        Thread(target=http.serve_forever, args=(0.01,), daemon=True).start()

        def stop():
            http.shutdown()
            http.server_close()

        yield SimpleNamespace(url=f"http://{LOOPBACK}:{http.server_port}", folder=folder, requests=requests, stop=stop)
        stop()


@pytest.fixture
def text_file(tmp_path):
    path = tmp_path / "text.txt"
    path.write_text("The keeper painted the lamp yesterday.\n", encoding="utf-8")
    return path
