"""Choosing a quiz, and the flags that steer it."""

import json
import shutil
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from quinductor_core import Generator, LanguagePack, QuinductorError
from quinductor_core.packs.words import own_words
from quinductor_core.plugins import registry
from quinductor_core.ranking.request import Request
from quinductor_core.ranking.worth import evidence

TEXT = (Path(__file__).parent / "volcanoes.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def quiz(generator):
    document = generator().analyse(TEXT)
    return lambda **flags: generator().generate(document, **flags)


def test_without_types_there_are_only_wh_questions_by_score(quiz):
    pairs = quiz()
    assert {pair.type for pair in pairs} == {"question"}
    assert [pair.score for pair in pairs] == sorted((pair.score for pair in pairs), reverse=True)
    assert all(0 < pair.worth < 1 for pair in pairs)


def test_a_mixed_quiz_is_varied_and_covers_the_text(quiz):
    pairs = quiz(types="mixed", max_questions=10)
    kinds = Counter(pair.type for pair in pairs)
    assert (len(pairs), kinds["question"] >= 4, len(kinds) >= 3) == (10, True, True)
    assert {3 * pair.answer_start // len(TEXT) for pair in pairs} == {0, 1, 2}
    assert [pair.worth for pair in pairs] == sorted((pair.worth for pair in pairs), reverse=True)


@pytest.mark.parametrize("length", [10, None])
def test_no_item_of_a_mixed_quiz_gives_another_away(quiz, length):
    for one, other in permutations(quiz(types="mixed", max_questions=length), 2):
        assert one.sentence != other.sentence
        assert one.type == "truefalse" or one.answer.casefold() not in other.question.casefold()


def test_a_usual_text_has_enough_of_each_kind_and_half_of_the_statements_are_false(quiz):
    assert len(quiz(types="gap")) >= 8
    answers = Counter(pair.answer for pair in quiz(types="truefalse"))
    assert answers.total() >= 6
    assert abs(answers["True"] - answers["False"]) <= 1


def test_a_lone_statement_is_as_likely_true_as_false(generator):
    sentences = [f"{one}." for one in TEXT.replace("\n\n", " ").split(". ")]
    texts = (" ".join(sentences[start : start + 4]) for start in range(len(sentences) - 4))
    answers = Counter(
        pair.answer for text in texts for pair in generator().generate(text, types="truefalse", max_questions=1)
    )
    assert min(answers["True"], answers["False"]) >= answers.total() / 6


def test_a_gap_for_the_point_is_worth_more_than_one_for_a_stray_word(generator):
    pipeline = generator()._pipeline
    choice = pipeline.choice(generator().analyse(TEXT), Request(types=["gap"]))
    worth = {
        (draft.pair.answer, draft.pair.sentence[:12]): draft.pair.worth for draft in (*choice.chosen, *choice.lost)
    }
    points = [worth["magma", "Molten rock "], worth["Pompeii", "In the year "]]
    strays = [worth["the picture", "Many people "], worth["small", "Scientists m"]]
    assert min(points) > 1.5 * max(strays)


def test_the_judge_sees_which_answers_the_text_dwells_on_and_which_the_item_nearly_says(generator):
    text = "A glacier carries stones. Glaciers melt in summer. Some boys drew a glacier with crayons for girls."
    document = generator().analyse(text)
    drafts = generator()._pipeline.quiz_maker.drafts(document, ["gap"])
    signs = {draft.pair.answer: evidence(document, draft)[0] for draft in drafts}
    elsewhere, printed = "phrase is like a word elsewhere", "phrase is like a printed word"
    assert signs["a glacier"][elsewhere] > 2 * signs["crayons"].get(elsewhere, 0)
    assert signs["girls"][printed] > signs["a glacier"].get(printed, 0)


def test_the_order_of_the_text(quiz):
    by_worth, in_order = (quiz(types="gap,term", max_questions=6, order=order) for order in ("best", "text"))
    assert in_order == sorted(by_worth, key=lambda pair: pair.answer_start) != by_worth


def test_min_worth_cuts_a_quiz_but_no_given_answer(quiz):
    floor = sorted(pair.worth for pair in quiz())[-3]
    assert 0 < len(kept := quiz(min_worth=floor)) < len(quiz())
    assert all(pair.worth >= floor for pair in kept)
    assert quiz(answer="in 1748", min_worth=1) == quiz(answer="in 1748") != []


def test_standalone_keeps_what_names_its_subject(generator):
    text = "Marie Curie discovered radium in 1898. The company moved the boxes to the hall last week."
    assert len({pair.sentence for pair in generator().generate(text)}) == 2
    assert {pair.sentence[:11] for pair in generator().generate(text, standalone=True)} == {"Marie Curie"}


def test_choices_prefer_items_that_have_options_and_few_numbers(quiz):
    pairs = quiz(types="question,gap", max_questions=10, choices=4)
    with_options = [pair for pair in pairs if len(pair.distractors) == 3]
    assert len(with_options) >= 8
    assert sum(any(map(str.isdigit, pair.answer)) for pair in with_options) <= 0.4 * len(with_options)


def test_items_that_the_quiz_has_or_has_lost_do_not_come_back(generator, quiz):
    first = quiz(types="gap", max_questions=4)
    request = Request(types=["gap"], limit=3, beside=first[:2], without=first[2:])
    more = generator()._pipeline.pairs(generator().analyse(TEXT), request)
    assert len(more) == 3
    assert not {pair.sentence for pair in more} & {pair.sentence for pair in first[:2]}
    assert not {pair.answer_start for pair in more} & {pair.answer_start for pair in first}


def test_a_pack_without_labels_or_words_gets_the_shared_ones_and_can_keep_a_kind_out(generator, tmp_path):
    folder = shutil.copytree(
        generator().pack.folder, tmp_path / "pack", ignore=shutil.ignore_patterns("words", "worth.*")
    )
    assert "gap" in {pair.type for pair in Generator(LanguagePack(folder)).generate(TEXT, types="mixed")}
    (folder / "worth.toml").write_text('format = 1\nnot_mixed = ["gap"]')
    without = Generator(LanguagePack(folder))
    assert "gap" not in {pair.type for pair in without.generate(TEXT, types="mixed")}
    assert without.generate(TEXT, types="gap")


@pytest.mark.parametrize("pack", registry().languages(), ids=lambda pack: pack.code)
def test_every_pack_words_its_items(pack):
    own, english = own_words(pack, "items"), own_words(registry().language("en"), "items")
    assert own.keys() == english.keys()
    for key, text in english.items():
        assert all((slot in own[key]) == (slot in text) for slot in ("{first}", "{second}", "{term}", "{definition}"))


@pytest.mark.parametrize("spelling", ["gap,term", "Gap, TERM", "gap term,"])
def test_types_on_the_command_line(cli, spelling):
    Path("text.txt").write_text(TEXT, encoding="utf-8")
    result = cli("generate", "text.txt", "--types", spelling, "--max", "9", "--format", "jsonl")
    assert {"gap"} <= {json.loads(line)["type"] for line in result.out.splitlines()} <= {"gap", "term"}


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--types", "gaps"], "Did you mean 'gap'?"),
        (["--types", ","], "types"),
        (["--order", "random"], "'best' or 'text'"),
        (["--types", "gap", "--answer", "magma"], "Leave out the answer or the types"),
    ],
)
def test_a_wrong_call_is_refused_before_any_text_is_read(cli, flags, message):
    result = cli("generate", "absent.txt", *flags)
    assert (result.status, message in result.err) == (2, True)


def test_an_unknown_type_in_python(generator):
    with pytest.raises(QuinductorError, match="Unknown type of item 'essay'"):
        generator().generate(TEXT, types=["essay"])


def test_explain_says_why_an_item_won_or_lost(cli):
    out = cli("explain", "Margaret Dunn designed the tower in 1862.", "--types", "mixed", "--lang", "en").out
    assert out.count("Won a place.") == 1
    assert "Lost: it repeats, gives away or is given away by" in out
    assert "most of all from:" in out
