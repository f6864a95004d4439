import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from quinductor_core.evaluation.agreement import multi_rater_gamma, randolph_kappa, worst_mode
from quinductor_core.evaluation.blinding import hidden_kind

HEADER = "item,kind,judge,criterion,score\n"
# The multilingual paper's gammas as its equations 4 and 5 define them, computed apart from this project's code.
BY_DEFINITION = {
    ("en", "gold"): [0.18, 0.26, 0.18, 0.10, 0.49, 0.66, -0.03, 0.12, 0.34],
    ("en", "gen"): [0.50, 0.62, 0.28, 0.21, 0.37, 0.64, 0.19, 0.15, 0.18],
    ("fi", "gold"): [0.73, 0.67, 0.24, 0.64, 0.54, 0.76, 0.40, 0.33, 0.85],
    ("fi", "gen"): [0.78, 0.76, 0.45, 0.82, 0.60, 0.77, 0.19, 0.46, -1.00],
    ("ru", "gold"): [0.44, 0.63, 0.13, 0.38, 0.71, 0.46, 0.31, 0.37, -0.23],
    ("ru", "gen"): [0.83, 0.90, 0.35, 0.89, 0.74, 0.81, 0.26, 0.43, 0.33],
}
VALID = {"en": (17, 40), "fi": (19, 37), "ru": (27, 33), "sv-dev": (7, 25), "sv-test": (5, 23)}
# 8/9 is printed as 0.88, and 91% is no share of 50 items.
MISPRINTS = {("sv-test", "gold", "kappa"): (1, 0.89), ("ru", "gen", "both_1"): (3, 0.92)}


def items(*rows):
    return [{judge: int(score) for judge, score in zip("abc", row, strict=True) if score != "-"} for row in rows]


def write(name, judge, *rows):
    lines = (f"{n},gen,{judge},C{c},{score}\n" for n, row in enumerate(rows, 1) for c, score in enumerate(row, 1))
    Path(name).write_text(HEADER + "".join(lines))
    return name


def test_kappa_always_assumes_four_categories_and_skips_lone_scores():
    assert randolph_kappa(items("444", "443", "1--")) == pytest.approx((2 / 3 - 1 / 4) / (3 / 4))
    assert randolph_kappa(items("1--")) is None


def test_gamma_pools_pairs_of_distinct_judges():
    # a and b order all three pairs of items alike. c rated two items, and reverses them against both.
    assert multi_rater_gamma(items("114", "221", "33-")) == pytest.approx((3 - 2) / (3 + 2))
    assert multi_rater_gamma(items("41-", "42-")) is None


def test_of_two_modes_the_worse_counts():
    assert [worst_mode([2, 2, 3, 3, 4], best) for best in (4, 1)] == [2, 3]


def test_judges_files_are_joined_and_validity_goes_by_the_median(cli):
    files = write("a.csv", "a", "441144111", "441143111"), write("b.csv", "b", "241144111", "441142111")
    status, out, err = cli("agreement", *files, "a.csv", "--format", "json")
    summary = json.loads(out)["kinds"]["gen"]
    assert (status, err, summary["items"], summary["valid"], summary["valid_share"]) == (0, "", 2, 1, 0.5)
    assert summary["criteria"]["C6"]["histogram"] == [
        {"median": 2.5, "worst_mode": 2, "items": 1},
        {"median": 4, "worst_mode": 4, "items": 1},
    ]
    assert "gen: 2 items, 1 valid (50%)" in cli("agreement", *files).out


def test_a_lone_judge_and_gaps_give_warnings(cli):
    status, out, err = cli("agreement", write("a.csv", "a", "44"), "--format", "json")
    assert (status, json.loads(out)["kinds"]["gen"]["criteria"]["C1"]["kappa"]) == (0, None)
    assert "need two judges" in err
    assert "'a' has left 7 scores out" in err


def test_files_that_were_joined_or_saved_by_a_spreadsheet(cli):
    text = "".join(Path(write(f"{judge}.csv", judge, "441144111")).read_text() for judge in "ab")
    Path("all.csv").write_text(text.replace(",", ";").title(), encoding="utf-8-sig", newline="\r\n")
    assert json.loads(cli("agreement", "all.csv", "--format", "json").out)["kinds"]["Gen"]["valid"] == 1


def test_saved_item_names_keep_their_kinds():
    assert [hidden_kind(f"q1-00000000000{digit}") for digit in range(6)] == [
        "gen",
        "gold",
        "gold",
        "gold",
        "gen",
        "gen",
    ]


def test_the_picture_has_each_cells_count(cli):
    files = write("a.csv", "a", "4", "4", "1"), write("b.csv", "b", "4", "4", "2")
    assert cli("agreement", *files, "--plot", "plot.svg").status == 0
    counts = [one for one in ElementTree.parse("plot.svg").iter() if one.get("class") == "count"]
    # Columns are the medians 1, 1.5, 2, 3 and 4, and rows the modes from 4 down.
    assert [(one.text, float(one.get("x")) // 30, float(one.get("y")) // 30) for one in counts] == [
        ("1", 1, 3),
        ("2", 4, 0),
    ]
    assert cli("agreement", *files, "--plot", "plot.png").status == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header"),
        ("question,answer\na,b", "no header"),
        (HEADER, "holds no ratings"),
        (HEADER + "1,gen,a,C1,5", "line 2: the score is '5'"),
        (HEADER + "1,gen,a,C1", "line 2: the score is ''"),
        (HEADER + "1,gen,a,C10,1", "the criterion is 'C10'"),
        (HEADER + "1,,a,C1,1", "has no kind"),
        (HEADER + "1,gen,,C1,1", "is blank"),
        (HEADER + "1,gen,a,C1,1\n1,gen,a,C1,2", "line 3: the judge 'a'"),
    ],
)
def test_bad_ratings(cli, text, message):
    Path("bad.csv").write_text(text)
    status, out, err = cli("agreement", "bad.csv")
    assert (status, out) == (1, "")
    assert message in err


@pytest.mark.parametrize("study", VALID)
def test_the_authors_ratings_give_their_tables(cli, public_data, published, study):
    path = public_data / "reference" / "ratings" / f"ratings-{study}.csv"
    kinds = json.loads(cli("agreement", path, "--format", "json").out)["kinds"]
    assert (kinds["gen"]["valid"], kinds["gold"]["valid"]) == VALID[study]
    for kind, printed in published["ratings"][study].items():
        for statistic, values in (printed | {"gamma": BY_DEFINITION.get((study, kind), printed["gamma"])}).items():
            expected = list(values)
            if misprint := MISPRINTS.get((study, kind, statistic)):
                expected[misprint[0]] = misprint[1]
            measured = [one[statistic] for one in kinds[kind]["criteria"].values()]
            assert ["NA" if one is None else round(one, 2) for one in measured] == expected, (kind, statistic)
