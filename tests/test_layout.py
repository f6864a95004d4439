"""Core stays easy to find one's way in, and the manual's links lead somewhere."""

import ast
import re
from collections import Counter

import pytest

from support import ROOT

CORE = ROOT / "quinductor_core"


def test_no_class_or_function_shares_its_name():
    defined = (node for path in CORE.rglob("*.py") for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in defined if isinstance(node, ast.ClassDef | ast.FunctionDef))
    assert [name for name, count in names.items() if count > 1 and not name.startswith(("_", "register_"))] == []


def test_the_tour_names_real_files():
    named = re.findall(r"`(\w+/[\w/.]*)`", (ROOT / "docs/code-tour.md").read_text("utf-8"))
    assert len(named) > 10
    assert [name for name in named if not any(CORE.glob(f"**/{name}")) and not (ROOT / name).exists()] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    prose = re.sub(r"```.*?```|`[^`\n]*\]\([^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for name, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings], name


def test_the_packs_import_only_public_names():
    private = re.compile(r"^\s*(?:from|import) quinductor_(?:core|adapters)\.", re.MULTILINE)
    modules = list(ROOT.glob("langpacks/*/quinductor_*/*.py"))
    assert len(modules) > 12
    assert [path.name for path in modules if private.search(path.read_text("utf-8"))] == []
