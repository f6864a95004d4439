"""The tally's arithmetic, and that the published figures are those of today's quizzes."""

import re
from importlib.util import find_spec

import pytest
from classroom import commands, pages, report
from classroom.data import Text
from classroom.labels import Verdict
from classroom.quizzes import Item
from classroom.signature import signature
from classroom.tally import JudgedQuiz, Tally

from stored.stored_outputs import live_vectors, stored_vectors
from support import ROOT

PUBLISHED = pages.passages(ROOT / pages.MANUAL)
HEADLINES = pages.passages(ROOT / pages.README)


def judged(name, *items):
    own = [(Item(kind, "", "", (), 0, 0, merit), Verdict(*verdict)) for kind, merit, *verdict in items]
    return JudgedQuiz(Text(name, ""), own)


QUIZZES = [
    judged("aa/test/news-01.txt", ("gap", 0.9, "K", "", "mc+"), ("gap", 0.5, "K"), ("term", 0.7, "E", "wh", "mc-")),
    judged("aa/test/story-01.txt", ("gap", 0.5, "T"), ("term", 0.1, "X", "wh")),
    judged("bb/test/news-01.txt"),
]


def rows(table):
    header, _, *body = ([cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines())
    return {row[0]: dict(zip(header[1:], row[1:], strict=True)) for row in body}


def test_the_figures_of_three_small_quizzes():
    tables = re.sub(r" \(.*?\)", "", report.tables(report.groups(QUIZZES)))
    main, labels, causes = map(rows, tables.split("\n\n"))
    assert list(main["All"].values()) == ["3", "0", "5", "0.7", "60%", "0.75", "40%", "50%"]
    assert {name: row["Kept per quiz"] for name, row in main.items()} == {
        "All": "0.7", "aa": "1.0", "bb": "0.0", "news": "1.0", "story": "0.0", "`gap`": "0.7", "`term`": "0.0",
    }  # fmt: skip
    assert labels["All"] == {"Keep": "40%", "Trivial": "20%", "Edit": "20%", "Discard": "20%"}
    assert (causes["All"]["`wh`"], causes["All"]["`cut`"], causes["`term`"]["`wh`"]) == ("40%", "0%", "100%")


def test_a_ranker_that_always_says_the_same_is_a_coins_toss():
    quizzes = [judged(f"aa/test/news-{n}.txt", ("gap", 0.9, "K"), *[("gap", 0.9, "T")] * n) for n in range(1, 5)]
    assert Tally(quizzes).auc() == (0.5, 0.5, 0.5)


def test_intervals_resample_whole_texts_the_same_way_each_time():
    quizzes = [judged(f"aa/test/news-{n}.txt", *[("gap", 0.5, "KT"[n % 2])] * 10) for n in range(100)]
    estimate = Tally(quizzes).labelled("K")
    # The standard error is 0.05 for 100 texts, where it would be 0.016 for 1,000 independent items.
    assert estimate == pytest.approx((0.5, 0.4, 0.6), abs=0.015)
    assert Tally(quizzes).labelled("K") == estimate


def test_the_readme_repeats_the_manuals_figures():
    assert HEADLINES
    for variant, headline in HEADLINES.items():
        main = rows(PUBLISHED[variant].split("\n\n")[1])
        shown = {row.pop("Code").strip("`") or "All": row for row in rows(headline).values()}
        assert set(shown) == {"All", *commands.PLAN["groups"].get(variant, {}).get("lang", commands.PLAN["languages"])}
        assert shown == {name: {column: main[name][column] for column in row} for name, row in shown.items()}


FLOORS = {
    "questions": {"Kept per quiz": 1.5, "Faultless": 50, "AUC for keep": 0.65, "With options": 80, "Good options": 18},
    "mixed": {"Kept per quiz": 2.8, "Faultless": 69, "AUC for keep": 0.66, "Good options": 21},
}


@pytest.mark.parametrize(("variant", "figure"), [(variant, one) for variant, own in FLOORS.items() for one in own])
def test_a_loss_cannot_be_published(variant, figure):
    """The floors are the best lower ends of any published intervals. Raise them with the figures."""
    cell = rows(PUBLISHED[variant].split("\n\n")[1])["All"][figure]
    assert float(cell.split()[0].rstrip("%")) >= FLOORS[variant][figure]


@pytest.mark.parametrize(
    "variant", [one for one in PUBLISHED if one not in (*commands.PLAN["brief"], *commands.PLAN["groups"])]
)
def test_the_published_figures_are_those_of_todays_quizzes(variant, public_data, tmp_path, capsys):
    """Fails when a parser, a pack or the ranker gives other items, or orders them less well."""
    if not (public_data / "data" / "classroom").is_dir():
        pytest.skip("needs the classroom texts in the public data")
    if absent := [code for code in commands.PLAN["languages"] if not find_spec(f"quinductor_{code}")]:
        pytest.skip(f"needs the packs {', '.join(absent)}")
    same_models = signature(commands.PLAN["languages"]) in PUBLISHED[variant]
    if same_models and any(live_vectors(code) != stored_vectors(code) for code in commands.PLAN["languages"]):
        pytest.skip("this processor rounds otherwise than the one that made the figures, which changes a few items")
    status = commands.main(["report", "--variant", variant, "--data", str(public_data), "--cache", str(tmp_path)])
    measured, complaint = capsys.readouterr()
    assert status == 0, complaint
    # Models that changed and give the same quizzes leave the figures true of the models that are named.
    measured, published = (re.sub("Signature: .*", "", text).strip() for text in (measured, PUBLISHED[variant]))
    assert measured == published, f"Run `python -m benchmarks.classroom publish --variant {variant}`."
