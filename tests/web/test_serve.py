import errno
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from unittest.mock import Mock

import pytest


@pytest.mark.usefixtures("server")
def test_it_listens_on_loopback_and_stops_quietly():
    command = [sys.executable, "-m", "quinductor_core", "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stderr.readline())[1]
            connection = HTTPConnection("127.0.0.1", int(port), timeout=60)
            connection.request("GET", "/")
            assert b"<title>Quinductor</title>" in connection.getresponse().read()
            connection.close()
            process.send_signal(signal.SIGINT)
            assert (process.wait(60), process.stderr.read()) == (0, "")
        finally:
            process.kill()


def test_a_port_in_use(cli, server):
    status, _, err = cli("serve", "--port", server.port)
    assert (status, f"Port {server.port} is in use" in err, "--port" in err) == (1, True, True)


@pytest.mark.usefixtures("server")
@pytest.mark.parametrize(("number", "remedy"), [(errno.EACCES, "above 1023"), (errno.EADDRNOTAVAIL, "Correct --host")])
def test_a_port_that_cannot_be_opened(cli, monkeypatch, number, remedy):
    monkeypatch.setattr("socket.create_server", Mock(side_effect=OSError(number, "refused")))
    status, _, err = cli("serve")
    assert (status, remedy in err) == (1, True)


def test_a_wrong_setting_stops_it_at_once(cli, server):
    Path("quinductor.toml").write_text("max = 0")
    status, _, err = cli("serve", "--port", server.port)
    assert (status, "quinductor.toml" in err) == (2, True)


@pytest.mark.parametrize("arguments", [["--host", ""], ["--port", "65536"]])
def test_a_wrong_call(cli, arguments):
    assert cli("serve", *arguments).status == 2


@pytest.mark.parametrize("library", ["fastapi", "uvicorn"])
def test_without_the_extra_it_names_the_install_command(cli, monkeypatch, library):
    monkeypatch.setitem(sys.modules, library, None)
    status, _, err = cli("serve")
    assert status == 1
    assert re.search(r'pip install (-e )?".*\[web\]', err)
