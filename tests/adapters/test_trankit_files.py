"""Trankit's downloads, from a mock of the model hub. Only the last two tests need Trankit itself."""

import shutil
import socket
import sys
import zipfile
from types import SimpleNamespace

import pytest

from quinductor_adapters.parsers import trankit_files
from quinductor_core import QuinductorError

BASE = "xlm-roberta-base"
# As Trankit's README and `base_utils.py` give it.
PUBLISHED = f"uonlp/trankit/resolve/main/models/v1.0.0/{BASE}"


@pytest.fixture
def archive(server, monkeypatch):
    """Where the mock server looks for the English pipeline."""
    monkeypatch.setenv("HF_ENDPOINT", server.url)
    (server.folder / PUBLISHED).mkdir(parents=True)
    return server.folder / PUBLISHED / "english.zip"


def write_zip(path, name="english.vocabs.json"):
    with zipfile.ZipFile(path, "w") as members:
        members.writestr(name, "{}")


def touch(folder, *names):
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        (folder / name).touch()
    return folder


def test_a_pipeline_is_fetched_once(server, archive, tmp_path):
    write_zip(archive)
    for _ in range(2):
        assert trankit_files.cached_pipeline(tmp_path / "cache", "english") == tmp_path / "cache" / BASE / "english"
    assert server.requests == [f"/{PUBLISHED}/english.zip"]
    assert [path.name for path in (tmp_path / "cache" / BASE).iterdir()] == ["english"]


@pytest.mark.parametrize(
    ("sabotage", "cause"),
    [
        (lambda server, archive: server.stop(), "URLError"),
        (lambda server, archive: None, "404"),
        (lambda server, archive: archive.write_text("<html>Down for repairs</html>"), "BadZipFile"),
        (lambda server, archive: write_zip(archive, "notes.txt"), "english.vocabs.json"),
    ],
    ids=["server down", "no file", "a page instead of the file", "another archive"],
)
def test_a_failed_download_says_what_from_where_and_leaves_nothing(server, archive, tmp_path, sabotage, cause):
    sabotage(server, archive)
    with pytest.raises(QuinductorError, match="Could not download Trankit's 'english' pipeline") as failure:
        trankit_files.cached_pipeline(tmp_path / "cache", "english")
    for part in (f"{server.url}/{PUBLISHED}/english.zip", cause, "--parser-model DIR"):
        assert part in str(failure.value)
    assert list((tmp_path / "cache" / BASE).iterdir()) == []


def test_a_silent_server_is_given_up_on(monkeypatch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{silent.getsockname()[1]}")
        monkeypatch.setattr(trankit_files, "TIMEOUT_SECONDS", 0.1)
        with pytest.raises(QuinductorError, match="timed out"):
            trankit_files.cached_pipeline(tmp_path, "english")


def test_a_cache_that_cannot_be_made_names_the_setting(server, archive, text_file):
    with pytest.raises(QuinductorError, match="QUINDUCTOR_CACHE_DIR"):
        trankit_files.cached_pipeline(text_file, "english")
    assert server.requests == []


def test_a_chosen_folder_may_be_a_cache_or_one_pipeline(tmp_path):
    english, gum, own = (
        touch(tmp_path / BASE / n, f"{n}.vocabs.json") for n in ("english", "english-gum", "customized")
    )
    assert trankit_files.chosen_pipeline(tmp_path, "english") == english
    assert trankit_files.chosen_pipeline(gum, "english") == gum
    assert trankit_files.chosen_pipeline(tmp_path, "swedish") == own


def test_the_encoder_in_a_trankit_cache_is_reused(tmp_path):
    snapshot = touch(tmp_path / BASE / f"models--{BASE}" / "snapshots" / "abc", *trankit_files.ENCODER_FILES)
    assert trankit_files.encoder_for(tmp_path / BASE / "english", tmp_path / "cache") == snapshot


def test_a_failed_encoder_download_says_which_files_to_copy(monkeypatch, tmp_path):
    def refuse(*_, **__):
        raise ConnectionError("no route")

    monkeypatch.setitem(sys.modules, "huggingface_hub", SimpleNamespace(hf_hub_download=refuse))
    with pytest.raises(QuinductorError, match=f"encoder from FacebookAI/{BASE} on Hugging Face") as failure:
        trankit_files.encoder_for(tmp_path / BASE / "english", tmp_path / "cache")
    assert "no route" in str(failure.value)
    assert f"model.safetensors into {tmp_path / BASE}" in str(failure.value)


def test_first_use_downloads_and_later_use_is_offline(server, archive, tiny_model, cli, text_file, monkeypatch):
    model = tiny_model("trankit") / BASE
    import huggingface_hub
    import trankit

    def fetch(repository, name, local_dir):
        server.requests.append(name)
        shutil.copy(model / name, local_dir)

    archive = archive.with_stem("customized-mwt")
    shutil.make_archive(archive.with_suffix(""), "zip", model / archive.stem)
    monkeypatch.setitem(trankit.utils.tbinfo.code2lang, "en", archive.stem)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", fetch)
    monkeypatch.setenv("QUINDUCTOR_CACHE_DIR", "cache")
    first = cli("parse", text_file, "--parser", "trankit")
    assert first.status == 0, first.err
    assert first.out.startswith("# newdoc")
    assert server.requests == [f"/{PUBLISHED}/{archive.name}", *trankit_files.ENCODER_FILES]
    server.requests.clear()
    assert cli("parse", text_file, "--parser", "trankit") == (0, first.out, "")
    assert server.requests == []


def test_the_package_setting_names_a_published_pipeline(server, archive, cli, text_file, monkeypatch):
    pytest.importorskip("trankit", reason="needs trankit: run `tox -e trankit`")
    monkeypatch.setenv("QUINDUCTOR_PARSER_PACKAGE", "english-gumm")
    assert "Did you mean 'english-gum'?" in cli("parse", text_file, "--parser", "trankit").err
    monkeypatch.setenv("QUINDUCTOR_PARSER_PACKAGE", "english-gum")
    cli("parse", text_file, "--parser", "trankit")
    assert server.requests == [f"/{PUBLISHED}/english-gum.zip"]
