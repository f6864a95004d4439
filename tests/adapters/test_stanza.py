"""Stanza's downloads, from a mock of its server."""

import json
import shutil

import pytest

stanza = pytest.importorskip("stanza", reason="needs stanza: run `tox -e stanza`")


@pytest.fixture
def mirror(server, tiny_model, monkeypatch, tmp_path):
    common = stanza.resources.common
    shutil.copytree(tiny_model("stanza"), server.folder, dirs_exist_ok=True)
    server.index = server.folder / f"resources_{common.DEFAULT_RESOURCES_VERSION}.json"
    listing = json.loads((server.folder / "resources.json").read_text())
    server.index.write_text(json.dumps(listing | {"url": server.url + "/{lang}/{filename}"}))
    server.cache = tmp_path / "cache" / "stanza" / common.DEFAULT_RESOURCES_VERSION
    monkeypatch.setattr(common, "DEFAULT_RESOURCES_URL", server.url)
    monkeypatch.setenv("QUINDUCTOR_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("QUINDUCTOR_PARSER", "stanza")
    return server


def test_first_use_downloads_and_later_use_is_offline(mirror, cli, text_file):
    first = cli("parse", text_file)
    assert first.status == 0, first.err
    assert first.out.startswith("# newdoc")
    assert "Downloading Stanza's English models" in first.err
    assert (mirror.cache / "en" / "mwt" / "tiny.pt").is_file()
    mirror.requests.clear()
    assert cli("parse", text_file) == (0, first.out, "")
    assert mirror.requests == []


def test_a_damaged_file_in_the_cache_is_fetched_again(mirror, cli, text_file):
    expected = cli("parse", text_file).out
    (mirror.cache / "en" / "pos" / "tiny.pt").write_bytes(b"cut short")
    mirror.requests.clear()
    assert cli("parse", text_file)[:2] == (0, expected)
    assert mirror.requests == [f"/{mirror.index.name}", "/en/pos/tiny.pt"]


@pytest.mark.parametrize(
    ("sabotage", "cause"),
    [
        (lambda mirror: mirror.stop(), "ConnectionError"),
        (lambda mirror: mirror.index.unlink(), "404"),
        (lambda mirror: mirror.index.write_text("<html>Sign in first</html>"), "JSONDecodeError"),
        (lambda mirror: (mirror.folder / "en" / "depparse" / "tiny.pt").unlink(), "md5"),
    ],
    ids=["server down", "no index", "a page instead of the index", "no model"],
)
def test_a_failed_download_says_what_from_where_and_what_to_do(mirror, cli, text_file, sabotage, cause):
    sabotage(mirror)
    result = cli("parse", text_file)
    assert (result.status, result.out) == (1, "")
    error = result.err.partition("Error: Could not download Stanza's English models")[2]
    for part in (mirror.url, str(mirror.cache), cause, "--parser-model"):
        assert part in error


def test_a_language_without_models_is_named(mirror, cli, text_file):
    mirror.index.write_text("{}")
    assert "Stanza has no models for 'en'" in cli("parse", text_file).err


def test_a_chosen_folder_is_never_downloaded_into(mirror, cli, text_file, tmp_path):
    (tmp_path / "mine").mkdir()
    assert cli("parse", text_file, "--parser-model", "mine").status == 1
    assert mirror.requests == []
    assert list((tmp_path / "mine").iterdir()) == []
