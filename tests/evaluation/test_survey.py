import json
import re
import shutil
from pathlib import Path

import pytest

from quinductor_core import LanguagePack, QuinductorError
from quinductor_core.evaluation.blinding import hidden_kind, item_name
from quinductor_core.evaluation.survey import SurveyItem, questionnaire
from quinductor_core.evaluation.wording import read_wording
from support import ROOT

PACKS = {path.parent.parent.name: path.parent for path in ROOT.glob("langpacks/*/*/manifest.toml")}
OFFLINE = [
    "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
]  # fmt: skip


def key():
    return [json.loads(line) for line in Path("key.jsonl").read_text(encoding="utf-8").splitlines()]


def test_each_drawn_sentence_gives_a_generated_and_a_gold_pair_written_alike(cli, farm):
    status, _, err = cli("survey", *farm, "--key", "key.jsonl", "-o", "survey.html")
    assert (status, len(key())) == (0, 4)
    assert "Only 2 sentences got a question" in err
    assert {(one["kind"], one["question"], one["answer"]) for one in key() if "goats" in one["sentence"]} == {
        ("gen", "Who sold two goats?", "Bo"),
        ("gold", "What did Bo sell?", "two goats"),
    }
    assert all(hidden_kind(one["item"]) == one["kind"] for one in key())


def test_the_page_names_no_kind_and_no_other_file(cli, farm):
    page = cli("survey", *farm).out
    assert "Who sold two goats?" in page
    assert not re.search(r"\b(gold|gen|kind)\b|https?:|src=", page)


def test_the_seed_decides_the_sample_and_its_order(cli, farm):
    pages = [cli("survey", *farm, "--size", 1, "--seed", seed).out for seed in (0, *range(12))]
    kinds = [tuple(map(hidden_kind, re.findall(r"q1-\w+", page))) for page in pages]
    assert pages[0] == pages[1]
    assert set(kinds) == {("gen", "gold"), ("gold", "gen")}
    assert {"goats" in page for page in pages} == {True, False}


def test_a_failed_run_keeps_the_earlier_page(cli, farm):
    Path("survey.html").write_text("earlier")
    assert cli("survey", *farm, "-o", "survey.html", "--key", "survey.html").status == 2
    assert cli("survey", *farm, "-o", "survey.html", "--key", "farm.jsonl").status == 2
    Path("model/guards.txt").write_text("n.iobj exists -> templates1")
    status, _, err = cli("survey", *farm, "-o", "survey.html")
    assert (status, "nothing to rate" in err, Path("survey.html").read_text()) == (1, True, "earlier")


@pytest.mark.parametrize("code", sorted(PACKS))
def test_every_pack_words_the_nine_criteria(code):
    pack = LanguagePack(PACKS[code])
    wording = read_wording(pack)
    page = questionnaire([], pack, wording)
    assert len(set(wording.criteria.values())) == page.count('role="radiogroup"') == 9
    assert f'<html lang="{code}"' in page


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("C9 =", "C10 =", "check C10, C9"), ("format = 1", "format = 2", "Upgrade"), ('"Start"', '" "', "labels.start")],
)
def test_bad_wording(tmp_path, old, new, message):
    shutil.copy(PACKS["en"] / "manifest.toml", tmp_path)
    with pytest.raises(QuinductorError, match="has no questionnaire"):
        read_wording(LanguagePack(tmp_path))
    (tmp_path / "survey.toml").write_text((PACKS["en"] / "survey.toml").read_text().replace(old, new))
    with pytest.raises(QuinductorError, match=message):
        read_wording(LanguagePack(tmp_path))


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    if not shutil.which("chromium"):
        pytest.skip("needs chromium on the PATH")
    with api.sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A tab in which no script may fail, and nothing but the questionnaire may be fetched."""
    tab, problems = browser.new_page(), []
    tab.on("pageerror", lambda error: problems.append(error))
    tab.on("request", lambda request: request.url.endswith("/survey.html") or problems.append(request.url))
    yield tab
    tab.close()
    assert problems == []


def start(page, judge):
    page.goto(Path("survey.html").resolve().as_uri())
    page.fill("#judge", judge)
    page.click("#start")


def rate(page, score):
    for number in range(1, 10):
        page.locator(f"input[name=C{number}][value='{score}']").dispatch_event("click")


def save(page):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(download.value.suggested_filename)
    return download.value.suggested_filename


def test_two_judges_rate_in_a_browser_and_agreement_reads_their_files(cli, farm, page):
    Path("farm.jsonl").write_text(Path("farm.jsonl").read_text().replace("Who painted", "Who decorated"))
    cli("survey", *farm, "--key", "key.jsonl", "-o", "survey.html")
    kinds = {one["question"]: one["kind"] for one in key()}
    assert len(kinds) == 4
    files, orders = [], []
    for judge in ("first", 'andra, "Ö"'):
        start(page, judge)
        orders.append([])
        for place in range(4):
            if place:
                page.click("#next")
            assert not page.is_visible("#finished")
            orders[-1].append(page.inner_text("#question"))
            rate(page, 4 if kinds[orders[-1][-1]] == "gold" else 2)
        assert page.is_visible("#finished")
        files.append(save(page))
    assert orders[0] != orders[1]
    status, out, err = cli("agreement", *files, "--format", "json")
    result = json.loads(out)
    assert (status, err, result["judges"]) == (0, "", 2)
    assert {kind: (one["items"], one["valid"]) for kind, one in result["kinds"].items()} == {
        "gen": (2, 0),
        "gold": (2, 2),
    }


def test_a_judge_cannot_skip_an_item_and_can_come_back(cli, farm, page):
    cli("survey", *farm, "-o", "survey.html")
    start(page, "first")
    page.check("input[name=C1][value='3']")
    page.click("#next")
    assert (page.inner_text("#place"), page.is_disabled("#save")) == ("1 / 4", True)
    rate(page, 3)
    start(page, "first")
    assert (page.inner_text("#place"), page.locator("input:checked").count()) == ("2 / 4", 0)
    page.click("#previous")
    assert page.locator("input[value='3']:checked").count() == 9
    assert len(Path(save(page)).read_text().splitlines()) == 1 + 9


def test_markup_in_the_data_is_shown_as_text(page):
    text, pack = "</script><b>1 < 2</b> & {{ more }}", LanguagePack(PACKS["sv"])
    html = questionnaire([SurveyItem(item_name("gen", text), "gen", text, text, text)], pack, read_wording(pack))
    Path("survey.html").write_text(html, encoding="utf-8")
    start(page, "first")
    assert (page.inner_text("#sentence"), page.inner_text("#next")) == (text, "Nästa")
