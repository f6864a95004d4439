"""Which command `pack install` runs, and what it says when it cannot. test_distributions.py runs the real ones."""

import json
import shlex
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest

from quinductor_core import QuinductorError, __version__, installing, plugins
from quinductor_core.installing import install_command
from quinductor_core.packs import installation
from quinductor_core.parsing import detection
from support import ROOT

URL = "https://example.invalid/quinductor.git"
SWEDISH = str(ROOT / "langpacks" / "sv")
CLONE = {"url": ROOT.as_uri(), "dir_info": {}}
EDITABLE = {"url": ROOT.as_uri(), "dir_info": {"editable": True}}
GIT = {"url": URL, "vcs_info": {"vcs": "git", "commit_id": "abc123"}}
LOCAL = "git+file://localhost/clone@abc123"
GONE = {"url": "file:///no/such/clone", "dir_info": {}}


def from_url(url):
    return [f"quinductor-sv @ {url}#subdirectory=langpacks/sv"]


@pytest.fixture
def came_from(monkeypatch):
    def pretend(record):
        core = SimpleNamespace(read_text=lambda _: record and json.dumps(record), version=__version__)
        monkeypatch.setattr(metadata, "distribution", lambda _: core)

    plugins.registry()
    monkeypatch.setattr(installing, "find_spec", lambda _: True)
    return pretend


def asked_for(cli, *arguments):
    result = cli("pack", "install", "--dry-run", *arguments)
    assert result.status == 0, result.err
    command = shlex.split(result.out)
    assert command[:4] + command[-1:] == [sys.executable, "-m", "pip", "install", f"quinductor-core=={__version__}"]
    return command[4:-1]


@pytest.mark.parametrize(
    ("record", "pack", "extra"),
    [
        (CLONE, [SWEDISH], f'"{ROOT}[web]"'),
        (EDITABLE, ["-e", SWEDISH], f'-e "{ROOT}[web]"'),
        (GIT, from_url(f"git+{URL}@abc123"), f'"quinductor-core[web] @ git+{URL}@abc123"'),
        (GIT | {"url": "file:///clone"}, from_url(LOCAL), f'"quinductor-core[web] @ {LOCAL}"'),
        ({"url": f"{URL}.zip", "archive_info": {}}, from_url(f"{URL}.zip"), f'"quinductor-core[web] @ {URL}.zip"'),
    ],
    ids=["clone", "editable", "git", "local git", "archive"],
)
def test_packs_and_extras_come_from_where_core_did(cli, came_from, record, pack, extra):
    came_from(record)
    assert asked_for(cli, "sv") == pack
    assert install_command(extra="web") == f"pip install {extra}"


@pytest.mark.parametrize("record", [None, GONE, {"url": f"{URL}/core.whl", "archive_info": {}}])
def test_without_an_origin_it_takes_the_clone_that_it_runs_in(cli, came_from, monkeypatch, record):
    came_from(record)
    result = cli("pack", "install", "sv")
    assert result.status == 1
    assert "quinductor pack install sv --from" in result.err
    monkeypatch.chdir(ROOT / "docs")
    assert asked_for(cli, "sv") == [SWEDISH]


@pytest.mark.parametrize(
    ("source", "pack"),
    [
        (ROOT, [SWEDISH]),
        (SWEDISH, [SWEDISH]),
        (URL, from_url(f"git+{URL}")),
        (f"git+{URL}@main", from_url(f"git+{URL}@main")),
        ("git@example.invalid:me/quinductor.git", from_url("git+ssh://git@example.invalid/me/quinductor.git")),
    ],
    ids=["clone", "own folder", "URL", "pip's URL", "ssh"],
)
def test_a_source_is_taken_as_it_is_typed(cli, came_from, source, pack):
    came_from(GIT)
    assert asked_for(cli, "sv", "--from", source) == pack


def test_a_language_may_be_named_in_any_way_and_is_installed_once(cli, came_from):
    came_from(CLONE)
    assert asked_for(cli, "Swedish", "sv_SE", "en", "FI") == [SWEDISH, str(ROOT / "langpacks" / "fi")]


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["en"], 0, "installed already"),
        (["sv", "zu"], 1, "quinductor pack new zu --name Zulu"),
        (["./langpacks/sv"], 2, "--from"),
        (["sv", "--from", "nowhere"], 1, "nowhere holds no pack for 'sv'"),
    ],
)
def test_nothing_is_run_for_what_cannot_be_installed(cli, came_from, arguments, status, words):
    came_from(CLONE)
    result = cli("pack", "install", *arguments)
    assert (result.status, result.out) == (status, "")
    assert words in result.err
    assert "Running" not in result.err


def test_with_neither_pip_nor_uv_it_says_how_to_get_pip(cli, monkeypatch):
    monkeypatch.setattr(installing, "find_spec", lambda _: None)
    monkeypatch.setattr("shutil.which", lambda _: None)
    assert "-m ensurepip" in cli("pack", "install", "sv", "--from", ROOT).err


@pytest.mark.parametrize(("status", "words"), [(3, "The installer failed"), (0, "installed, but does not load")])
def test_a_failure_is_not_reported_as_success(cli, monkeypatch, status, words):
    program = f"print('from the installer'); raise SystemExit({status})"
    monkeypatch.setattr(installation, "installer", lambda: [sys.executable, "-c", program])
    result = cli("pack", "install", "zu", "--from", URL)
    assert (result.status, result.out) == (1, "")
    assert "\nfrom the installer\n" in result.err
    assert words in result.err


def test_every_language_that_is_detected_is_named_with_a_command_of_quinductor():
    for code in detection._identifier().nb_classes:
        with pytest.raises(QuinductorError, match=r"The [A-Z]\w+ pack .* pack install|pack new \w+ --name [A-Z]") as no:
            plugins.Registry().language(code)
        assert "pip" not in str(no.value)


def test_the_step_for_a_language_without_a_pack_works(cli, tmp_path):
    advice = cli("pack", "check", "zu").err.partition("start with: quinductor ")[2].splitlines()[0]
    assert cli(*shlex.split(advice)).status == 0
    assert 'name = "Zulu"' in next(tmp_path.rglob("manifest.toml")).read_text(encoding="utf-8")
