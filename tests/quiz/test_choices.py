"""Distractors, from texts that the built-in parser reads."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache
from textwrap import wrap

import pytest

from quinductor_core import Generator, multiple_choice
from quinductor_core.errors import UsageError
from quinductor_core.items import choices
from quinductor_core.items.choices import with_choices
from quinductor_core.items.distractors.wording import cased_as
from quinductor_core.plugins import registry
from support import ROOT

generator = cache(Generator)
PEOPLE = "Peter Holm painted the door. Susan Clark repaired the roof. David Stone cleaned the windows. "
NAMES = {"Peter Holm", "Susan Clark", "David Stone"}
LIGHTHOUSE = (ROOT / "examples" / "lighthouse.txt").read_text("utf-8")


def test_a_person_gets_people_and_no_place_thing_or_date(wrong):
    text = f"Margaret Dunn designed the tower in 1862. {PEOPLE}Norway sent a ship in 1903."
    assert wrong(text, "Who designed the tower in 1862?", "Margaret Dunn") == NAMES


def test_too_few_good_ones_leave_a_short_answer(wrong):
    assert wrong(f"Margaret Dunn designed the tower. {PEOPLE}", "Who designed the tower?", "Margaret Dunn", 4) == set()


@pytest.mark.parametrize(
    "text",
    [
        "Margaret Dunn and Robert Gray designed the tower. {}Robert Gray bought a horse.",
        "Margaret Dunn designed the tower. {}Robert Gray also designed the tower.",
        "Margaret Dunn designed the tower. {}The tower was designed by Robert Gray. Robert Gray bought a horse.",
        "Margaret Dunn designed the tower. {}Dunn bought a horse. Margaret Ann Dunn sold a boat.",
        "Margaret Dunn designed the tower. {}Mary Gray was Margaret Dunn. Mary Gray bought a horse.",
        "Margaret Dunn designed the tower for Robert Gray. {}Robert Gray bought a horse.",
    ],
    ids=["coordinated", "restated", "passive", "part of the name", "another name", "in the question"],
)
def test_what_may_also_be_right_is_not_offered(wrong, text):
    assert wrong(text.format(PEOPLE), "Who designed the tower?", "Margaret Dunn") == NAMES


def test_a_place_that_holds_the_answer_is_not_offered(wrong):
    text = "Anna was born in Paris. Bob worked in Berlin. Paris is the capital of France. Carl travelled in France."
    assert wrong(text, "Where was Anna born?", "in Paris") == {"in Berlin"}


def test_options_take_the_answers_adposition(wrong):
    text = f"The tower was designed by Margaret Dunn. {PEOPLE}"
    assert wrong(text, "Who was the tower designed by?", "by Margaret Dunn") == {f"by {name}" for name in NAMES}


def test_options_have_the_answers_capital_and_number(wrong):
    text = "The builders brought granite. It rained. The ship carried the farmers. A doctor came. Sailors ate bread."
    assert wrong(text, "Who brought granite?", "The builders") == {"The farmers", "Sailors"}
    assert wrong(text, "Who did the ship carry?", "the farmers") == {"the builders", "sailors"}


def test_the_answer_is_never_the_only_one_with_its_article(wrong):
    assert wrong("The builders brought granite. Sailors ate bread.", "Who brought granite?", "The builders") == set()


def test_options_have_the_answers_case(wrong):
    text = "Anna syntyi Ranskassa. Pekka asui Italiassa. Liisa muutti Ruotsiin. Matti palasi Saksasta."
    assert wrong(text, "Missä Anna syntyi?", "Ranskassa", language="fi") == {"Italiassa"}


@pytest.mark.parametrize(
    ("sentence", "answer", "pattern"),
    [
        ("The lamp was lit on 3 May 1867.", "on 3 May 1867", r"on 3 May 18[4-9]\d"),
        ("The town grew in the 1960s.", "in the 1960s", r"in the 19\d0s"),
        ("The town grew in the 19th century.", "in the 19th century", r"in the (1[6-8]|20)th century"),
        ("The museum opened in 2024.", "in 2024", r"in 20([01]\d|2[0-356])"),
        ("The tower cost 9,000 pounds.", "9,000 pounds", r"\d{1,2},000 pounds"),
        ("The ship cost 950,000 pounds.", "950,000 pounds", r"(\d,)?\d{3},000 pounds"),
        ("The bolt measures 0.25 metres.", "0.25 metres", r"0\.\d[05] metres"),
        ("The wall measures 1.5 metres.", "1.5 metres", r"\d\.\d metres"),
        ("The party won 95% of the votes.", "95% of the votes", r"\d\d% of the votes"),
        ("The firm made a loss of 7 million.", "a loss of 7 million", r"a loss of \d+ million"),
        ("The population was 520,159.", "520,159", r"\d{3},\d{3}"),
        ("The voyage lasted 2 days.", "2 days", r"[3-9] days"),
    ],
)
def test_dates_and_numbers_are_varied_in_their_own_form(wrong, sentence, answer, pattern):
    for seed in range(5):
        found = wrong(sentence, "What?", answer, 3, seed=seed)
        assert len(found - {answer}) == 3
        assert all(re.fullmatch(pattern, one) for one in found), found


def test_a_counted_noun_still_fits_its_varied_number(wrong):
    assert wrong("Осада длилась 3 года.", "Сколько длилась осада?", "3 года", language="ru") == {"2 года", "4 года"}


def test_a_number_in_a_name_is_not_varied(wrong):
    assert wrong("Apollo 11 carried three men.", "What carried three men?", "Apollo 11") == set()
    assert wrong("They used the X.25 protocol.", "What did they use?", "the X.25 protocol") == set()


def test_a_name_keeps_its_small_first_letter():
    assert [cased_as("Radios", one) for one in ("iPods", "eBay's shops", "old TVs")] == [
        "iPods",
        "eBay's shops",
        "Old TVs",
    ]


def test_years_come_first_from_the_text_but_never_from_the_same_statement(wrong):
    text = "The river flooded the town in 1903. The mill closed in 1910. The river flooded the town in 1905."
    asked = text, "When did the river flood the town?", "in 1903"
    offered = [wrong(*asked, 3, seed=seed) for seed in range(30)]
    assert not any("in 1905" in one for one in offered)
    assert all("in 1910" in one or max(one) < "in 1903" for one in offered)
    assert {sum(year < "in 1903" for year in one) for one in offered} == {0, 1, 2, 3}


@pytest.mark.parametrize(("now", "year"), [(2026, 2023), (2040, 2036), (2026, 2031)])
def test_a_recent_or_coming_year_is_not_always_the_latest_option(wrong, monkeypatch, now, year):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", str((now - 1970) * 31_557_600 + 10**7))
    asked = f"The council opened the pool in {year}.", "When did the council open the pool?", f"in {year}"
    offered = [{int(one[3:]) for one in wrong(*asked, 3, seed=seed)} for seed in range(20)]
    assert {sum(other < year for other in one) for one in offered} == {0, 1, 2, 3}
    assert all(max(one) <= now if year < now else min(one) >= now for one in offered)


def test_offsets_that_point_elsewhere_give_no_distractors(pair):
    analysis = generator("en").analyse(LIGHTHOUSE)
    [dated] = generator("en").generate(analysis, max_questions=1, answer="1989")
    edited = [replace(dated, answer="never"), replace(dated, answer_start=-5, answer_end=10**9), pair("", "")]
    assert [bool(one.distractors) for one in with_choices(analysis, [dated, *edited], 4)] == [True, False, False, False]


def test_a_file_as_people_save_it_gives_the_same_distractors():
    untidy = "\r\n".join("\r\n".join(wrap(line, 50)) for line in LIGHTHOUSE.replace("1862.", "1862.[4]").split("\n"))
    clean, other = ([pair.distractors for pair in multiple_choice(generator("en"), t)] for t in (LIGHTHOUSE, untidy))
    assert clean == other
    assert sum(map(bool, clean)) > len(clean) / 2


def test_the_pairs_are_those_of_generate():
    made = multiple_choice(generator("en"), LIGHTHOUSE, choices=3, max_questions=5)
    assert [replace(pair, distractors=()) for pair in made] == generator("en").generate(LIGHTHOUSE, max_questions=5)
    assert {len(pair.distractors) for pair in made} - {0} == {2}


def test_a_model_without_a_grammar_gets_distractors(pair):
    analysis = Generator("en", method="paper").analyse(f"Margaret Dunn designed the tower. {PEOPLE}")
    asked = replace(pair("Who designed the tower?", "Margaret Dunn"), answer_end=13)
    assert set(with_choices(analysis, [asked], 4)[0].distractors) == NAMES


@pytest.mark.parametrize("pack", registry().languages(), ids=lambda pack: pack.code)
def test_every_pack_gives_choices(pack):
    files = sorted(ROOT.glob(f"benchmarks/validity/texts/{pack.code}-*.txt"))
    examples = {"en": "lighthouse.txt", "sv": "fyren.txt"}
    texts = [path.read_text("utf-8") for path in files or [ROOT / "examples" / examples[pack.code]]]
    made = [pair for text in texts for pair in multiple_choice(generator(pack.code), text, choices=2)]
    assert any(pair.distractors for pair in made)
    for pair in made:
        assert not any(one in pair.question or one == pair.answer for one in pair.distractors)


def test_only_the_seed_changes_the_distractors():
    command = [sys.executable, "-m", "quinductor_core", "generate", "--lang", "en", "--choices", "4", "-"]
    runs = ({**os.environ, "PYTHONHASHSEED": salt} for salt in "12")
    assert len({subprocess.check_output(command, input=LIGHTHOUSE.encode(), env=env) for env in runs}) == 1
    assert multiple_choice(generator("en"), LIGHTHOUSE, seed=1) != multiple_choice(generator("en"), LIGHTHOUSE, seed=2)


def test_the_work_for_one_question_does_not_grow_with_the_document(monkeypatch):
    weighed, fit = [], choices.fit
    monkeypatch.setattr(choices, "fit", lambda *given: weighed.append(given) or fit(*given))
    analysis = generator("en").analyse(f"Margaret Dunn designed the tower. {PEOPLE * 100}")
    [made] = with_choices(analysis, generator("en").generate(analysis, max_questions=1, answer="Margaret Dunn"), 4)
    assert set(made.distractors) == NAMES
    assert len(weighed) <= 120


@pytest.mark.parametrize("count", [1, 11, "4", None])
def test_a_wrong_number_of_choices_is_refused(count):
    with pytest.raises(UsageError, match="from 2 to 10"):
        multiple_choice(generator("en"), LIGHTHOUSE, choices=count)
