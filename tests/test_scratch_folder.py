"""What is written through a scratch folder gets the permissions of the folder that it ends up in."""

import os
from types import SimpleNamespace

import pytest

from quinductor_core.packs.model import new_model
from quinductor_core.storage import scratch_folder
from quinductor_core.storage.atomic_write import atomic_write


def write_file(folder):
    with atomic_write(folder / "result") as partial:
        partial.touch()


def write_model(folder):
    with new_model(folder) as scratch:
        (scratch / "result").touch()


@pytest.mark.parametrize("write", [write_file, write_model])
@pytest.mark.parametrize(("platform", "private"), [("win32", False), ("linux", True)])
def test_the_scratch_folder_is_private_only_where_its_files_do_not_stay_so(
    monkeypatch, tmp_path, write, platform, private
):
    modes, mkdir = [], os.mkdir
    monkeypatch.setattr(scratch_folder, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (mkdir(path, mode), modes.append(mode)))
    write(tmp_path)
    assert [mode == 0o700 for mode in modes] == [private]
    assert os.listdir(tmp_path) == ["result"]
