"""What the tree and the rest of the document add to an answer's wordings. The sentences are model-written."""

from dataclasses import replace
from functools import cache

import pytest

from quinductor_core import Generator, Pair, is_right
from quinductor_core.items.draft import located
from quinductor_core.items.wordings import accepted_wordings

DUNN = "Margaret Dunn designed the tower."
generator = cache(Generator)


def finished(language, text, answer, question="?", kind="gap"):
    document, start = generator(language).analyse(text), text.index(answer)
    pair = Pair(
        question=question, answer=answer, sentence=text, score=1, language=language, template="", source=None,
        answer_start=start, answer_end=start + len(answer), type=kind,
    )  # fmt: skip
    return replace(pair, accepted=accepted_wordings(document, located(document, pair)))


@pytest.mark.parametrize(
    ("language", "text", "answer", "rights", "wrongs"),
    [
        ("en", DUNN, "Margaret Dunn", "Dunn", "Margaret"),
        ("en", f"{DUNN} Peter Dunn built it.", "Margaret Dunn", "margaret dunn", "Dunn|Peter Dunn"),
        ("en", f"{DUNN} Later Mrs Dunn left.", "Margaret Dunn", "Dunn", "Mrs"),
        ("en", f"{DUNN} Mr Dunn thanked Mrs Dunn.", "Margaret Dunn", "margaret dunn", "Dunn"),
        ("en", f"Dunn was an engineer. {DUNN}", "Dunn", "Margaret Dunn", "Margaret"),
        ("en", "They left without Margaret Dunn.", "without Margaret Dunn", "without margaret dunn", "Dunn"),
        ("en", "They met Margaret Dunn's brother.", "Margaret Dunn's brother", "Margaret Dunns brother", "Dunn"),
        ("en", "Ann Lee and Tom Fox wrote it.", "Ann Lee and Tom Fox", "ann lee and tom fox", "Lee|Ann Lee"),
        ("en", "Henry VIII built the fort.", "Henry VIII", "henry viii", "VIII"),
        ("en", "Ann Baker-Smith wrote the book.", "Ann Baker-Smith", "Baker-Smith", "Smith"),
        ("en", "The ship sailed to New York.", "to New York", "New York", "York"),
        ("en", "The farmers feared wolves.", "wolves", "wolf", "farmer"),
        ("en", "The farmers saw three wolves.", "three wolves", "3 wolves", "wolf|wolves"),
        ("en", "The new tower is larger.", "larger", "Larger", "large"),
        ("en", "The mill makes flour and oil.", "flour and oil", "oil and flour", "flour|oil"),
        ("en", "The work must end by Monday.", "by Monday", "by monday", "Monday"),
        ("es", "La actriz vive en Los Ángeles.", "en Los Ángeles", "Los Ángeles", "Ángeles"),
        ("fi", "Liisa asuu Helsingissä.", "Helsingissä", "Helsinki", "Liisa"),
        ("fi", "Liisa asuu vanhassa talossa.", "vanhassa talossa", "vanha talo", "talo"),
        ("ru", "Анна живёт в большой деревне.", "в большой деревне", "большая деревня", "деревня"),
        ("ru", "Анна осталась без воды.", "без воды", "Без воды", "вода|воды"),
        ("sv", "Flickan matade fåglarna.", "fåglarna", "fågel", "flicka"),
        ("ko", "할머니는 시골마을 근처에 산다.", "시골마을", "시골 마을", "시골마"),
    ],
)
def test_the_wordings_of_a_phrase(language, text, answer, rights, wrongs):
    pair = finished(language, text, answer)
    assert pair.accepted[0] == answer
    assert [reply for reply in f"{rights}|{wrongs}".split("|") if is_right(pair, reply)] == rights.split("|")


def test_a_preposition_may_go_if_the_question_has_it():
    asked = ("en", "The mill has stood there since 1940.", "since 1940")
    assert is_right(finished(*asked, "Since when has the mill stood there?", "question"), "1940")
    assert not is_right(finished(*asked, "How long has the mill stood there?", "question"), "1940")


def test_a_surname_that_the_question_shows_is_no_answer():
    pair = finished("en", "Margaret Dunn founded the Dunn Prize.", "Margaret Dunn", "Who founded the Dunn Prize?")
    assert not is_right(pair, "Dunn")


def test_every_item_of_a_quiz_lists_its_wordings(pytestconfig):
    text = (pytestconfig.rootpath / "examples/lighthouse.txt").read_text(encoding="utf-8")
    pairs = generator("en").generate(text, types="mixed")
    assert any(len(pair.accepted) > 1 for pair in pairs)
    for pair in pairs:
        assert pair.accepted[0] == pair.answer
        assert all(is_right(pair, wording) for wording in pair.accepted)
        assert not is_right(pair, "the")
