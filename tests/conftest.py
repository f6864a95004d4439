import os
import signal
from pathlib import Path

import pytest

from quinductor_core.cli.app import main
from support import DAY_OF_2026, Result

DATA_VARIABLE = "QUINDUCTOR_TEST_DATA"


def _isolate(monkeypatch, folder):
    for name in list(os.environ):
        if name.startswith("QUINDUCTOR_") and not name.startswith("QUINDUCTOR_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", DAY_OF_2026)
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "xdg-cache"))
    monkeypatch.setenv("QUINDUCTOR_CACHE_DIR", str(folder / "quinductor-cache"))


@pytest.fixture(autouse=True, scope="session")
def _own_settings_for_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as monkeypatch:
        _isolate(monkeypatch, tmp_path_factory.mktemp("caches"))
        yield


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_reaches_commands():
    """A shell's background job ignores SIGINT, and the commands that the tests start would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(autouse=True)
def _own_settings(monkeypatch, tmp_path, tmp_path_factory):
    """Keep the developer's settings and cache out of every test."""
    _isolate(monkeypatch, tmp_path_factory.mktemp("caches"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def public_data(pytestconfig):
    """The folder that holds `data/` and `reference/`, as docs/development.md lays it out."""
    if not os.environ.get(DATA_VARIABLE):
        pytest.skip(f"needs the public data: set {DATA_VARIABLE} (see docs/development.md)")
    return Path(pytestconfig.invocation_params.dir, os.environ[DATA_VARIABLE]).resolve()


@pytest.fixture
def cli(capfd):
    """Run the command line in this process."""

    def run(*arguments):
        capfd.readouterr()
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        return Result(stopped.value.code or 0, *capfd.readouterr())

    return run
