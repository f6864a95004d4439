"""What happens where an optional library is absent or broken."""

import subprocess
import sys
import warnings

import pytest

from quinductor_adapters.parsers import trankit as trankit_adapter
from quinductor_adapters.parsers.extras import import_extra
from quinductor_core import QuinductorError
from quinductor_core.installing import install_command


@pytest.mark.parametrize("name", ["stanza", "trankit"])
def test_a_missing_extra_gives_the_install_command(name, cli, text_file, monkeypatch):
    monkeypatch.setitem(sys.modules, name, None)
    result = cli("parse", text_file, "--parser", name)
    assert (result.status, result.out) == (1, "")
    assert result.err.endswith(f"{install_command(extra=name)}\n")
    assert f'[{name}]"' in result.err or f"[{name}] @" in result.err
    assert ("needs torch 2.0.1" in result.err) == (name == "trankit" and sys.version_info >= (3, 12))


def test_a_newer_python_is_told_why_trankit_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "trankit", None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 13, 0))
        with pytest.raises(QuinductorError, match=r"on Python 3\.13: it needs torch 2\.0\.1.*Python 3\.11"):
            trankit_adapter._import_trankit()


def test_a_library_that_fails_to_import_gives_its_reason(tmp_path, monkeypatch):
    (tmp_path / "shaky.py").write_text("import a_dependency_that_is_absent")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(QuinductorError, match=r"installed but cannot be imported.*a_dependency_that_is_absent.*pip"):
        import_extra("shaky")


def test_an_import_cannot_silence_the_programs_warnings(tmp_path, monkeypatch):
    (tmp_path / "hushing.py").write_text("import warnings; warnings.filterwarnings('ignore', category=UserWarning)")
    monkeypatch.syspath_prepend(tmp_path)
    before = list(warnings.filters)
    import_extra("hushing")
    assert warnings.filters == before


def test_no_adapter_or_library_is_imported_until_it_is_chosen():
    script = "import sys; from quinductor_core.plugins import registry; registry(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert {name for name in loaded if name.startswith("quinductor_adapters.")} == {"quinductor_adapters.plugin"}
    assert not {"onnxruntime", "stanza", "torch", "trankit", "ufal"} & set(loaded)


def test_the_builtin_parser_starts_no_telemetry(text_file, tmp_path, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    subprocess.run([sys.executable, "-m", "quinductor_core", "parse", text_file], capture_output=True, check=True)
    assert list(tmp_path.rglob(".onnxruntime")) == []
