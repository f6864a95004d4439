"""Distractors, from texts that the built-in parser reads."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache
from textwrap import wrap

import pytest

from quinductor_core import Generator, LanguagePack, multiple_choice
from quinductor_core.errors import UsageError
from quinductor_core.items import choices
from quinductor_core.items.choices import swaps_for, with_choices
from quinductor_core.items.distractors import terms
from quinductor_core.items.distractors.shelf import related_of
from quinductor_core.items.distractors.slots import Slot
from quinductor_core.items.distractors.wording import cased_as
from quinductor_core.items.draft import located
from quinductor_core.plugins import registry
from quinductor_core.ranking import selection
from support import ROOT

generator = cache(Generator)
PEOPLE = "Peter Holm painted the door. Susan Clark repaired the roof. David Stone cleaned the windows. "
NAMES = {"Peter Holm", "Susan Clark", "David Stone"}
LIGHTHOUSE = (ROOT / "examples" / "lighthouse.txt").read_text("utf-8")


def test_a_person_gets_the_texts_people_first(wrong):
    text = f"Margaret Dunn designed the tower in 1862. {PEOPLE}Norway sent a ship in 1903."
    assert wrong(text, "Who designed the tower in 1862?", "Margaret Dunn", 3) == NAMES


def test_the_stock_fills_up_what_the_text_lacks(wrong):
    found = wrong("The firm built a factory in Spain.", "Where did the firm build a factory?", "in Spain", 3)
    assert len(found) == 3
    assert all(re.fullmatch("in (the )?[A-Z].+", one) for one in found)


def test_a_pack_without_options_takes_the_texts_own_or_none(pair, tmp_path):
    shutil.copytree(generator("en").pack.folder, tmp_path / "en", ignore=shutil.ignore_patterns("options"))
    analysis = Generator(LanguagePack(tmp_path / "en")).analyse(f"Margaret Dunn designed the tower. {PEOPLE}")
    asked = replace(pair("Who designed the tower?", "Margaret Dunn"), answer_end=13)
    assert [set(with_choices(analysis, [asked], count)[0].distractors) for count in (4, 5)] == [NAMES, set()]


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
    found = wrong(text.format(PEOPLE), "Who designed the tower?", "Margaret Dunn")
    assert found >= NAMES
    assert not any("Gray" in one or "Dunn" in one for one in found)


def test_a_place_that_holds_the_answer_is_not_offered(wrong):
    text = "Anna was born in Paris. Bob worked in Berlin. Paris is the capital of France. Carl travelled in France."
    assert wrong(text, "Where was Anna born?", "in Paris") & {"in Berlin", "in France"} == {"in Berlin"}


def test_options_take_the_answers_adposition(wrong):
    text = f"The tower was designed by Margaret Dunn. {PEOPLE}"
    assert wrong(text, "Who was the tower designed by?", "by Margaret Dunn", 3) == {f"by {name}" for name in NAMES}


def test_options_have_the_answers_capital_article_and_number(wrong):
    text = "The builders brought granite. It rained. The ship carried the farmers. A doctor came. Sailors ate bread."
    found = wrong(text, "Who brought granite?", "The builders", 3)
    assert "The sailors" in found
    assert all(re.fullmatch("The [a-z ]+(s|men)", one) for one in found)


@pytest.mark.parametrize(
    ("language", "text", "answer", "some"),
    [
        ("en", "The children watched an eagle.", "an eagle", {"an owl", "a crow"}),
        ("de", "Der Bauer spielte mit dem Hund.", "mit dem Hund", {"mit der Katze", "mit dem Pferd"}),
        ("fr", "Le paysan parle du cheval.", "du cheval", {"du chien", "du mouton"}),
        ("es", "El niño dibujó los caballos.", "los caballos", {"los perros", "las vacas"}),
        ("ru", "Мальчик играл с собакой.", "с собакой", {"с кошкой", "с коровой"}),
        ("fi", "Anna opiskeli koulussa.", "koulussa", {"kirjastossa", "museossa"}),
        ("sv", "Bonden sålde hästen.", "hästen", {"hunden", "katten"}),
    ],
)
def test_listed_words_are_inflected_and_spelt_to_fit(wrong, language, text, answer, some):
    assert wrong(text, "?", answer, language=language) >= some


def test_an_option_fits_the_words_beside_a_gap(wrong):
    found = wrong("The children watched an eagle.", "The children watched an _____.", "eagle")
    assert "owl" in found
    assert all(one[0] in "aeiou" for one in found)
    found = wrong("식물은 산소를 만든다.", "식물은 _____를 만든다.", "산소", language="ko")
    assert found & {"수소", "질소", "헬륨", "메탄"} == {"수소", "질소"}


def test_a_long_answer_changes_in_one_place(wrong):
    answer = "the clouds of Venus"
    found = wrong(f"The probe photographed {answer}.", "What did the probe photograph?", answer, 3)
    assert len(found) == 3
    assert all(re.fullmatch("the clouds of [A-Z][a-z]+", one) for one in found)


def test_two_words_with_one_opposite_each_are_varied_crosswise(wrong):
    found = wrong("She used the upper left drawer.", "Which drawer did she use?", "the upper left drawer", 3)
    assert found == {"the lower left drawer", "the upper right drawer", "the lower right drawer"}


def test_a_listed_word_is_found_anywhere_in_an_answer_and_keeps_its_capital(wrong):
    found = wrong("The clouds hold ammonia crystals.", "What do the clouds hold?", "ammonia crystals", 3)
    assert found < {f"{gas} crystals" for gas in ["hydrogen", "oxygen", "nitrogen", "helium", "methane", "chlorine"]}
    found = wrong("Die Bauern fürchteten das Römische Reich.", "?", "das Römische Reich", 3, "de")
    assert "das Griechische Reich" in found
    assert all(re.fullmatch("das [A-ZÄ][a-z]+ische Reich", one) for one in found)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        (f"{PEOPLE}Anna Berg washed the floor. Tom Hill fed the dog. Holm left.", ["Peter Holm", "Susan Clark"]),
        ("The mill opened in 1903. The school closed in 1905.", ["in 1903", "1905"]),
        ("The firm sold goods to France. Spain won the match. Italy lost.", ["to France", "Spain"]),
        ("The boy fed the cats. A dog barked at the postman.", ["the cats", "A dog"]),
    ],
    ids=["names", "years", "another adposition", "another form"],
)
def test_no_items_answer_is_anothers_wrong_option(pair, text, answers):
    analysis = generator("en").analyse(text)
    spans = [(one, text.index(one)) for one in answers]
    asked = [replace(pair("?", one), answer_start=start, answer_end=start + len(one)) for one, start in spans]
    words = [one.split()[-1].removesuffix("s") for one in answers]

    def leaks(pairs):
        made = [one for seed in range(10) for one in with_choices(analysis, pairs, 6, seed)]
        assert all(one.distractors for one in made)
        return any(word in option for one in made for option in one.distractors for word in words)

    assert leaks(asked[:1])
    assert not leaks(asked)


def test_a_word_that_the_pack_calls_unfit_is_not_taken_from_the_stock(pair, tmp_path):
    text = "The mayor praised the enthusiasm."
    asked = replace(pair("What did the mayor praise?", "the enthusiasm"), answer_start=18, answer_end=32)
    [before] = with_choices(generator("en").analyse(text), [asked], 4)
    words = " ".join(one.split()[-1] for one in before.distractors)
    shutil.copytree(generator("en").pack.folder, tmp_path / "en")
    rules = tmp_path / "en" / "options" / "rules.toml"
    rules.write_text(rules.read_text("utf-8").replace("unfit = [", f'unfit = ["{words}",'), "utf-8")
    [after] = with_choices(Generator(LanguagePack(tmp_path / "en")).analyse(text), [asked], 4)
    assert len(before.distractors) == 3
    assert set(before.distractors).isdisjoint(after.distractors)


@pytest.mark.parametrize(
    ("sentence", "answer", "greater"),
    [
        ("The port has more than 50 cranes.", "more than 50 cranes", True),
        ("The port has at least 50 cranes.", "50", True),
        ("The port has fewer than 50 cranes.", "fewer than 50 cranes", False),
    ],
)
def test_a_bound_gets_no_number_that_it_implies(wrong, sentence, answer, greater):
    for seed in range(5):
        found = [int(re.search(r"\d+", one)[0]) for one in wrong(sentence, "What?", answer, 3, seed=seed)]
        assert [one > 50 for one in found] == [greater] * 3


def test_a_glossarys_meaning_gets_the_other_meanings():
    meanings = ["a hill of sand", "a bend in a river", "a deep narrow valley", "a lake beside the sea"]
    lines = map("{}: {}".format, ["Dune", "Meander", "Gorge", "Lagoon"], meanings)
    made = generator("en").generate("\n\n".join(lines), types="term", choices=4)
    assert made
    assert all({pair.answer, *pair.distractors} == set(meanings) for pair in made)


@pytest.mark.parametrize(
    ("text", "answer", "swaps"),
    [
        ("The water of the lake is cold in winter.", "cold", ["hot"]),
        ("The plan of the mayor is illiberal.", "illiberal", []),
        ("The sailor died of typhoid.", "typhoid", []),
    ],
)
def test_only_a_word_of_the_basic_lists_makes_a_statement_false(pair, text, answer, swaps):
    analysis, start = generator("en").analyse(text), text.index(answer)
    gap = replace(pair(text.replace(answer, "_____"), answer), answer_start=start, answer_end=start + len(answer))
    assert [swap.text for swap in swaps_for(analysis, located(analysis, gap))] == swaps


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
        ("The survey found 92 poor families.", "92 poor families", r"(\d\d|100) poor families"),
        ("The firm made a loss of 7 million.", "a loss of 7 million", r"a loss of \d+ million"),
        ("The population was 520,159.", "520,159", r"\d{3},\d{3}"),
        ("The heart pumps 4.5 to 5 litres.", "4.5 to 5 litres", r"4\.5 to [6-9] litres"),
        ("They made paper 1000 years ago.", "1000 years ago", r"\d\d?00 years ago"),
        (
            "The site is a busy market for old furniture that won 30 prizes for its clever design.",
            "a busy market for old furniture that won 30 prizes for its clever design",
            r"a busy market for old furniture that won \d\d prizes for its clever design",
        ),
        ("The voyage lasted 2 days.", "2 days", r"[3-9] days"),
    ],
)
def test_dates_and_numbers_are_varied_in_their_own_form(wrong, sentence, answer, pattern):
    for seed in range(5):
        found = wrong(sentence, "What?", answer, 3, seed=seed)
        assert len(found - {answer}) == 3
        assert all(re.fullmatch(pattern, one) for one in found), found


def test_a_range_gets_ranges_that_do_not_overlap_it(wrong):
    for seed in range(5):
        found = wrong("The storm brought 20 to 30 centimetres of snow.", "What?", "20 to 30 centimetres", 3, seed=seed)
        ends = [tuple(map(int, re.findall(r"\d+", one))) for one in found]
        assert len(ends) == 3
        assert all(high - low == 10 and (high <= 20 or low >= 30) for low, high in ends), found


def test_a_counted_noun_still_fits_its_varied_number(wrong):
    assert wrong("Осада длилась 3 года.", "Сколько длилась осада?", "3 года", 2, "ru") == {"2 года", "4 года"}


def test_a_number_in_a_name_is_not_varied(wrong):
    assert not any("Apollo" in one for one in wrong("Apollo 11 carried three men.", "What carried men?", "Apollo 11"))
    found = wrong("They used the X.25 protocol.", "What did they use?", "the X.25 protocol")
    assert not any(re.search(r"X\.(?!25 )", one) for one in found)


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


def test_a_year_of_the_buddhist_era_gets_years_near_it(wrong):
    offered = wrong(
        "The king opened the bridge in October 2554.", "When did the king open the bridge?", "in October 2554", 3
    )
    assert len(offered) == 3
    assert all(2520 <= int(one[-4:]) <= 2569 for one in offered)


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


def test_a_search_that_is_let_go_finds_the_same_again(monkeypatch):
    asked = {"types": "mixed", "max_questions": 5, "choices": 3}
    with_all_kept = generator("en").generate(LIGHTHOUSE, **asked)
    monkeypatch.setattr(choices, "KEPT_SEARCHES", 2)
    analysis = generator("en").analyse(LIGHTHOUSE)
    assert generator("en").generate(analysis, **asked) == with_all_kept
    assert len(analysis.derived(choices._searches)) == 2


def test_a_quiz_is_the_same_in_small_batches_and_from_a_used_analysis(monkeypatch):
    asked = {"types": "mixed", "max_questions": 5, "choices": 3}
    usual = generator("en").generate(LIGHTHOUSE, **asked)
    monkeypatch.setattr("quinductor_adapters.builtin.parser.AT_ONCE", 1)
    monkeypatch.setattr("quinductor_core.pipeline.AT_ONCE", 3)
    monkeypatch.setattr("quinductor_core.items.distractors.space.PHRASES_AT_ONCE", 8)
    analysis = generator("en").analyse(LIGHTHOUSE)
    assert [generator("en").generate(analysis, **asked) for _ in range(2)] == [usual, usual]


def test_a_quiz_prefers_items_with_good_options(monkeypatch):
    analysis = generator("en").analyse((ROOT / "tests" / "items" / "volcanoes.txt").read_text("utf-8"))

    def quizzes():
        return [generator("en").generate(analysis, max_questions=most, choices=3) for most in range(2, 8)]

    made = quizzes()
    monkeypatch.setattr(selection, "OPTIONS_BONUS", -selection.OPTIONS_BONUS)
    before, after = (
        sum(choices.chance_of_options(analysis, located(analysis, pair), 3) for quiz in own for pair in quiz)
        for own in (quizzes(), made)
    )
    assert after > before
    assert all(sum(len(pair.distractors) == 2 for pair in quiz) >= 0.8 * len(quiz) for quiz in made)


def test_a_year_and_a_listed_word_are_likelier_to_get_a_good_set_than_an_abstract_noun(pair):
    text = "In 1903 the firm sold copper with enthusiasm."
    analysis = generator("en").analyse(text)

    def chance(answer):
        start = text.index(answer)
        gap = replace(pair(text.replace(answer, "_____"), answer), answer_start=start, answer_end=start + len(answer))
        return choices.chance_of_options(analysis, located(analysis, gap), 4)

    assert min(chance("1903"), chance("copper")) > 5 * chance("enthusiasm")


def test_a_loose_family_promises_less_than_a_close_one(pair):
    def chance(word):
        text = f"The pupils talked about the {word}."
        gap = replace(pair(text.replace(word, "_____"), word), answer_start=28, answer_end=28 + len(word))
        analysis = generator("en").analyse(text)
        return choices.chance_of_options(analysis, located(analysis, gap), 4)

    assert chance("violin") > 1.5 * chance("question")


def test_a_name_is_swapped_only_for_the_texts_names(pair):
    text = "Margaret Dunn designed the tower. The keeper lit the lamp. Peter Holm painted the door."
    analysis, gap = (
        generator("en").analyse(text),
        replace(pair("_____ designed the tower.", "Margaret Dunn"), answer_end=13),
    )
    assert [swap.text for swap in swaps_for(analysis, located(analysis, gap))] == ["Peter Holm"]


def test_the_further_lists_give_options_in_the_answers_form(wrong):
    found = wrong("The cook bought three ripe plums.", "The cook bought three ripe _____.", "plums", 3)
    fruits = {key for group in related_of(generator("en").pack).groups("plum") for key in group.keys}
    assert len(found) == 3
    assert found <= {re.sub("y$", "ie", re.sub("ch$", "che", key)) + "s" for key in fruits}


def test_a_word_of_several_families_gets_the_one_that_suits_it(wrong):
    found = wrong("The farmer sowed the seeds in the spring.", "The farmer sowed the seeds in the _____.", "spring", 3)
    assert found == {"summer", "autumn", "winter"}


def test_a_drafts_chance_is_told_without_writing_its_options(pair, monkeypatch):
    text = "The firm sold copper to Spain."
    analysis, start = generator("en").analyse(text), text.index("copper")
    gap = replace(pair(text.replace("copper", "_____"), "copper"), answer_start=start, answer_end=start + 6)
    monkeypatch.delattr(Slot, "written")
    assert 0.2 < choices.chance_of_options(analysis, located(analysis, gap), 4) < 0.9


def test_a_city_gets_cities_and_not_the_texts_countries(wrong):
    text = "The king lived in Vienna. The queen travelled in Austria. Ships came from Spain. Wine came from Italy."
    assert not wrong(text, "Where did the king live?", "in Vienna", 3) & {
        "in Austria",
        "in Spain",
        "in Italy",
    }


def test_multiple_choice_gives_the_pairs_that_generate_does():
    made = multiple_choice(generator("en"), LIGHTHOUSE, choices=3, max_questions=5)
    assert [replace(pair, distractors=()) for pair in made] == generator("en").generate(LIGHTHOUSE, max_questions=5)


def test_weak_sets_are_used_only_until_most_of_a_quiz_has_options(monkeypatch):
    monkeypatch.setattr(choices, "WEAK", 2)
    monkeypatch.setattr(choices, "WANTED_SHARE", 0.5)
    made = multiple_choice(generator("en"), LIGHTHOUSE, max_questions=4)
    assert sum(bool(pair.distractors) for pair in made) == 2


def test_a_model_without_a_grammar_gets_distractors(pair):
    analysis = Generator("en", method="paper").analyse(f"Margaret Dunn designed the tower. {PEOPLE}")
    asked = replace(pair("Who designed the tower?", "Margaret Dunn"), answer_end=13)
    assert set(with_choices(analysis, [asked], 4)[0].distractors) == NAMES


@pytest.mark.parametrize("pack", registry().languages(), ids=lambda pack: pack.code)
def test_every_pack_gives_choices(pack):
    files = sorted(ROOT.glob(f"benchmarks/validity/texts/{pack.code}-*.txt"))
    examples = {"en": "examples/lighthouse.txt", "sv": "examples/fyren.txt"}
    page = ROOT / examples.get(pack.code, f"langpacks/{pack.code}/text.txt")
    texts = [path.read_text("utf-8") for path in files or [page]]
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
    weighed, best = [], terms._best
    monkeypatch.setattr(terms, "REACH", 20)
    monkeypatch.setattr(terms, "shelf_of", lambda pack: None)
    monkeypatch.setattr(terms, "_best", lambda scores: weighed.append(len(scores)) or best(scores))
    analysis = generator("en").analyse(f"Margaret Dunn designed the tower. {PEOPLE * 30}")
    [made] = with_choices(analysis, generator("en").generate(analysis, max_questions=1, answer="Margaret Dunn"), 4)
    assert set(made.distractors) == NAMES
    assert max(weighed) <= 40


@pytest.mark.parametrize("count", [1, 11, "4", None])
def test_a_wrong_number_of_choices_is_refused(count):
    with pytest.raises(UsageError, match="from 2 to 10"):
        multiple_choice(generator("en"), LIGHTHOUSE, choices=count)
