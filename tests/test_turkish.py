"""The Turkish pack's segmenter, its repairs of trees, and its seeds."""

import random

import pytest

from quinductor_core import Generator, Tree, Word
from quinductor_core.parsing.text_parser import make_segmenter
from quinductor_core.plugins import registry

repairs = pytest.importorskip("quinductor_tr.repairs")
PACK = registry().language("tr")


@pytest.mark.parametrize(
    "words",
    [
        "organ+dır", "araç+tır", "Ankara+'dır", "şapka+ydı", "kararlı+ymış", "saat+tir", "%25'i",
        "kültür", "müdür", "çadır", "prosedür", "koydu", "yıllardır", "yapılmıştır", "gelmektedir", "Bursa'da",
    ],
)  # fmt: skip
def test_only_a_nouns_copula_is_split_off(words):
    [token] = make_segmenter(PACK).tokens(words.replace("+", ""))
    assert "+".join(token.words) == words


def tree_of(rows):
    words, at = [], 0
    for number, (form, tag, head, relation, *features) in enumerate(rows, 1):
        words.append(Word(number, form, form, tag, int(head), relation, at, at + len(form), "".join(features)))
        at += len(form) + 1
    return Tree(" ".join(word.form for word in words), tuple(words))


@pytest.mark.parametrize(
    ("parsed", "wanted"),
    [
        ("Okul NOUN 2 nsubj Case=Nom / inşa NOUN 0 root / edildi VERB 2 compound:lvc", "3nsubj 3compound:lvc 0root"),
        ("Ayşe PROPN 3 obj / Demir'i PROPN 1 flat Case=Acc / gördü VERB 0 root", "2flat 3obj 0root"),
        (
            "Kule NOUN 5 nsubj Case=Nom / , PUNCT 3 punct / taş NOUN 1 conj Case=Nom / "
            "ustalarınca NOUN 5 obl / yapıldı VERB 0 root",
            "5nsubj 1punct 4nmod:poss 5obl 0root",
        ),
        (
            "Arılar NOUN 2 nsubj Case=Nom / uçarak VERB 3 advcl / gider VERB 0 root",
            "3nsubj 3advcl 0root",
        ),
        (
            "Kar NOUN 5 nsubj Case=Nom / yağdı VERB 5 advcl / ve CCONJ 5 cc / yol NOUN 5 nsubj / kapandı VERB 0 root",
            "2nsubj 0root 5cc 5nsubj 2conj",
        ),
    ],
    ids=["compound verb", "name", "subject before a comma", "shared subject", "two clauses"],
)
def test_word_order_mends_a_tree(parsed, wanted):
    tree = repairs.repaired(tree_of(row.split() for row in parsed.split(" / ")))
    assert " ".join(f"{word.head}{word.deprel}" for word in tree.words) == wanted


def test_any_tree_stays_a_tree():
    """`Tree` refuses a cycle and a second root."""
    forms = ["Ali", "ev", "eve", ",", "ve", "ise", "geldi", "oldu", "denir", "için", "3", "Mayıs", "dır", "olduğu"]
    tags = ["NOUN", "NOUN", "PROPN", "VERB", "ADJ", "PUNCT", "AUX"]
    relations = ["nsubj", "obj", "obl", "conj", "flat", "compound", "cop", "acl", "advcl", "nmod:poss", "cc"]
    chance = random.Random(0)
    for _ in range(3000):
        order = chance.sample(range(1, (count := chance.randint(1, 9)) + 1), count)
        heads = {number: chance.choice(order[:at] or [0]) for at, number in enumerate(order)}
        rows = [
            (chance.choice(forms), chance.choice(tags), head, chance.choice(relations) if head else "root", case)
            for _, head in sorted(heads.items())
            for case in [chance.choice(["Case=Nom", "Case=Dat", "Copula=Yes"])]
        ]
        tree = tree_of(rows)
        assert [word.form for word in repairs.repaired(tree).words] == [word.form for word in tree.words]


def test_the_repairs_take_no_part_in_another_language():
    annotator = repairs.Repairs(registry().language("en"))
    assert (annotator.needs, annotator.adds) == ((), ())


def test_each_seed_teaches_one_class():
    """A lesson without a class would be used for every answer of its role."""
    lines = (PACK.models["clause"] / "seeds.txt").read_text(encoding="utf-8").splitlines()
    assert len(lines) > 40
    assert [line for line in lines if "Class=" not in line] == []


def test_a_denied_clause_does_not_silence_the_one_before_it():
    pairs = Generator("tr").generate("Müze 1958 yılında açıldı ama halk ilgi göstermedi.")
    assert [(pair.question, pair.answer) for pair in pairs] == [("Müze hangi yıl açıldı?", "1958 yılında")]


def test_the_dotted_and_the_dotless_i_keep_apart():
    text = "İşçiler 1976'da büyük köprüyü onardı. Işık pencereden geniş odaya girdi."
    generator = Generator("tr")
    document = generator.analyse(text)
    gaps = generator._pipeline.quiz_maker.drafts(document, ["gap"])
    assert {one.pair.question.split()[0] for one in gaps} - {"_____"} == {"İşçiler", "Işık"}


def test_a_numbers_ending_fits_each_option():
    [pair] = Generator("tr").generate("Belediye 1976'da yeni köprüyü açtı.", answer="1976'da", choices=4)[:1]
    endings = {"1": "de", "2": "de", "3": "te", "4": "te", "5": "te", "6": "da", "7": "de", "8": "de", "9": "da"}
    assert len(pair.distractors) == 3
    assert all(one[5:] == endings.get(one[3], one[5:]) for one in pair.distractors)


def test_an_adverb_of_degree_stays_with_its_verb():
    pairs = Generator("tr").generate("Öğretmen, otobüs geç kaldığı için son derece üzüldü.")
    assert "Öğretmen neden son derece üzüldü?" in [pair.question for pair in pairs]


def test_what_is_begged_for_is_no_purpose():
    generator = Generator("tr")
    for verb, asked in (("yalvardı", False), ("yazdı", True)):
        pairs = generator.generate(f"Zeynep, erken dönmesi için babasına {verb}.")
        assert any("hangi amaçla" in pair.question for pair in pairs) == asked


def test_a_gap_does_not_hide_what_a_postposition_leans_on():
    generator = Generator("tr")
    document = generator.analyse("Balıkçılar kayaların arasında eski bir sandık buldu.")
    answers = {one.pair.answer for one in generator._pipeline.quiz_maker.drafts(document, ["gap"])}
    assert any("sandık" in one for one in answers)
    assert "kayaların" not in answers
