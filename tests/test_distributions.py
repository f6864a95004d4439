"""What users install: built from a temporary repository of the working tree, and run away from it.

No index is used. A new environment gets links to the installed copies of what core declares, and nothing else.
"""

import configparser
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from quinductor_core.plugins import CATALOGUE
from quinductor_core.storage.schemas import read_table
from support import ROOT

PACKS = sorted(path.parent.name for path in ROOT.glob("langpacks/*/pyproject.toml"))
ALL_PACKS = sorted(path.parents[1].name for path in ROOT.glob("langpacks/*/*/manifest.toml"))
PROJECT = read_table(ROOT / "pyproject.toml")


def run(*command, cwd=None, status=0, **variables):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
    result = subprocess.run(command, cwd=cwd, env=inherited | variables, capture_output=True, encoding="utf-8")
    assert result.returncode == status, result.stdout + result.stderr
    return result


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    if not (ROOT / ".git").exists() or not shutil.which("git"):
        pytest.skip("needs git and a clone")
    folder = tmp_path_factory.mktemp("repository")
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-per-directory=.gitignore", cwd=ROOT)
    for name in listed.stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    options = ["core.compression=0", "commit.gpgsign=false", "user.name=test", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], ["commit", "--no-verify", "--message", "Snapshot"]):
        run("git", *(part for option in options for part in ("-c", option)), *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def built(repository, tmp_path_factory):
    """The folder of every sdist, and of the wheel that was built from each."""
    folder = tmp_path_factory.mktemp("dist")
    for source in (repository, *(repository / "langpacks" / code for code in PACKS)):
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, source)
    return folder


def link(requirements, site, extras=("",)):
    for requirement in map(Requirement, requirements):
        if requirement.marker and not any(requirement.marker.evaluate({"extra": extra}) for extra in extras):
            continue
        installed = metadata.distribution(requirement.name)
        for top in {file.parts[0] for file in installed.files} - {"..", "__pycache__"}:
            if (site / top).exists():
                continue
            # uv does not see a record that is a link.
            if top.endswith(".dist-info"):
                shutil.copytree(installed.locate_file(top), site / top)
            else:
                (site / top).symlink_to(installed.locate_file(top))
        link(installed.requires or (), site, ("", *requirement.extras))


class Environment:
    def __init__(self, folder, *more, tool="pip"):
        venv.create(folder, symlinks=True)
        self.scripts = folder / "bin"
        self.site = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
        link([*PROJECT["project"]["dependencies"], *more, *["pip"] * (tool == "pip")], self.site)
        # pip reads the second as the value of `build_isolation`.
        self.variables = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
        self.installer = [self.scripts / "python", "-m", "pip", "install"]
        if tool == "uv":
            uv = pytest.importorskip("uv").find_uv_bin()
            self.variables = {"UV": uv, "UV_OFFLINE": "1", "UV_NO_BUILD_ISOLATION": "1", "UV_NO_CACHE": "1"}
            self.installer = [uv, "pip", "install", "--python", self.scripts / "python"]

    def install(self, *what):
        run(*self.installer, *what, **self.variables)

    def quinductor(self, *arguments, status=0):
        return run(self.scripts / "quinductor", *arguments, status=status, **self.variables)

    def languages_asked_in(self, example, *flags):
        output = self.quinductor("generate", shutil.copy(ROOT / "examples" / example, "."), "--format=jsonl", *flags)
        return {json.loads(line)["language"] for line in output.stdout.splitlines()}


@pytest.mark.parametrize("name", ["core", *PACKS])
def test_the_wheel_and_the_sdist_hold_all_code_and_data(repository, built, name):
    packages = PROJECT["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    folders = [repository / path for path in (packages if name == "core" else [f"langpacks/{name}/quinductor_{name}"])]
    files = {path.relative_to(one.parent).as_posix() for one in folders for path in one.rglob("*") if path.is_file()}
    with zipfile.ZipFile(next(built.glob(f"quinductor_{name}-*.whl"))) as wheel:
        assert {member for member in wheel.namelist() if ".dist-info/" not in member} == files
        assert any(member.endswith("/licenses/LICENSE") for member in wheel.namelist())
        record = wheel.read(next(member for member in wheel.namelist() if member.endswith("/METADATA"))).decode()
    assert "License-Expression: MIT AND CC-BY" in record
    assert any(file.endswith("/model.json") for file in files)
    assert name != "core" or any(file.endswith(".onnx") for file in files)
    with tarfile.open(next(built.glob(f"quinductor_{name}-*.tar.gz"))) as sdist:
        members = sdist.getnames()
    assert [file for file in files if not any(member.endswith(f"/{file}") for member in members)] == []


def test_the_wheels_run_without_torch(built, tmp_path):
    environment = Environment(tmp_path / "venv")
    environment.install(*built.glob("quinductor_core-*.whl"))
    assert "No module named 'torch'" in run(environment.scripts / "python", "-c", "import torch", status=1).stderr
    assert environment.languages_asked_in("lighthouse.txt") == {"en"}
    environment.quinductor("pack", "install", "sv")
    assert environment.languages_asked_in("fyren.txt", "--lang", "sv") == {"sv"}


@pytest.mark.parametrize(("tool", "editable"), [("pip", True), ("uv", False)])
def test_a_clone_installs_and_gives_its_packs(repository, tmp_path, tool, editable):
    environment = Environment(tmp_path / "venv", "hatchling", "editables", tool=tool)
    environment.install(*["-e"] * editable, repository)
    core = next(environment.site.glob("quinductor_core-*/RECORD"))
    before = core.stat()
    result = environment.quinductor("pack", "install", "Finnish")
    assert result.stdout.startswith("Installed: fi.")
    assert re.search(rf"Running: .*{tool} .* {re.escape(str(repository))}/langpacks/fi ", result.stderr)
    assert (environment.site / "quinductor_fi").is_dir() != editable
    assert core.stat().st_mtime_ns == before.st_mtime_ns


def test_a_git_url_installs_and_its_advice_adds_a_pack(repository, tmp_path):
    environment = Environment(tmp_path / "venv", "hatchling")
    # Older pips refuse `name @ URL` if the URL has no host.
    environment.install(f"git+file://localhost{repository}")
    assert environment.languages_asked_in("lighthouse.txt") == {"en"}
    advice = environment.quinductor("parse", "lighthouse.txt", "--lang", "sv", status=1).stderr
    shown = environment.quinductor(*shlex.split(advice.partition("Run: quinductor ")[2].splitlines()[0])).stderr
    assert f"-m pip install 'quinductor-sv @ git+file://localhost{repository}@" in shown
    assert environment.languages_asked_in("fyren.txt", "--lang", "sv") == {"sv"}


def test_every_pack_is_in_the_catalogue_and_the_test_matrix():
    assert sorted(read_table(CATALOGUE)["separate"]) == PACKS
    tox = configparser.ConfigParser(interpolation=None)
    tox.read(ROOT / "tox.ini", encoding="utf-8")
    alone = f"pack-{{{','.join(ALL_PACKS)}}}"
    assert alone in tox["tox"]["labels"]
    workflow = (ROOT / ".github" / "workflows" / "test.yml").read_text(encoding="utf-8")
    assert ",".join(f"pack-{code}" for code in ALL_PACKS) in workflow
    for code in PACKS:
        assert f"{code}: quinductor pack install {code}" in tox[f"testenv:{alone}"]["commands_pre"]
        assert f"./langpacks/{code}" in tox["testenv"]["commands_pre"]


def test_a_contributor_makes_a_pack_installs_it_and_generates(built, tmp_path):
    environment = Environment(tmp_path / "venv", "hatchling")
    environment.install(*built.glob("quinductor_core-*.whl"))
    environment.quinductor("pack", "new", "xx", "--name", "Example", "--parser", "builtin")
    environment.quinductor("pack", "build", "quinductor-xx")
    environment.quinductor("pack", "check", "quinductor-xx")
    environment.quinductor("pack", "install", "xx", "--from", "quinductor-xx")
    shutil.rmtree("quinductor-xx")
    assert "Example (experimental)" in environment.quinductor("pack", "list").stdout
    environment.quinductor("pack", "check", "xx")
    assert environment.languages_asked_in("lighthouse.txt", "--lang", "xx") == {"xx"}
