import re

from support import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_readme_links_to_every_page_of_the_manual():
    assert set(re.findall(r"\]\(docs/([\w-]+\.md)", README)) == {path.name for path in (ROOT / "docs").glob("*.md")}


def test_the_readme_credits_the_method_and_names_the_licences():
    for words in ("Kalpakchi", "Boye", "MIT", "CC BY-SA 4.0", "(CREDITS.md)"):
        assert words in README
