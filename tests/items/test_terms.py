"""Terms, matching and ordering."""

from pathlib import Path

import pytest

from quinductor_core import Part, is_right, read_documents

MEANINGS = {
    "Isobar": "a line that joins places of equal pressure",
    "Front": "the border between two masses of air",
    "Drizzle": "light rain with very small drops",
}
GLOSSARIES = {
    "plain.txt": "Weather words\n\n" + "".join(f"{term}: {meaning}\n" for term, meaning in MEANINGS.items()),
    "bold.md": "".join(f"- **{term}** – {meaning}\n" for term, meaning in MEANINGS.items()),
    "table.md": "| Term | Meaning |\n|---|---|\n" + "".join(f"| {a} | {b} |\n" for a, b in MEANINGS.items()),
    "list.html": "<dl>" + "".join(f"<dt>{a}</dt><dd>{b}</dd>" for a, b in MEANINGS.items()) + "</dl>",
}


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8")
    [document] = read_documents(name)
    return document


@pytest.mark.parametrize("name", GLOSSARIES)
def test_a_glossary_gives_a_card_for_each_entry_and_a_matching_item(generator, name):
    document = saved(name, GLOSSARIES[name])
    cards = generator().generate(document, types="term")
    assert [(pair.question, pair.answer) for pair in cards] == [
        (f"What does “{a}” mean?", b) for a, b in MEANINGS.items()
    ]
    assert all(document.text[pair.answer_start : pair.answer_end] == pair.answer for pair in cards)
    [matching] = generator().generate(document, types="matching")
    assert matching.parts == tuple(Part(*entry) for entry in MEANINGS.items())
    assert all(side in matching.question and side in matching.answer for entry in MEANINGS.items() for side in entry)


def test_entries_that_mean_the_same_are_not_matched(generator):
    text = GLOSSARIES["plain.txt"] + "Mizzle: light rain with very small drops\n"
    assert generator().generate(text, types="matching") == []


@pytest.mark.parametrize("types", [None, "term", "mixed"])
@pytest.mark.parametrize("layout", ["Q: {}\nA: {}\n\n", "Q1. {} A1. {}\n\n", "Question: {}\nAnswer: {}\n"])
def test_a_documents_own_questions_pass_through(generator, layout, types):
    own = [("Which cloud brings thunder?", "Cumulonimbus"), ("What does a barometer measure?", "Air pressure")]
    pairs = generator().generate("".join(layout.format(*one) for one in own), types=types)
    assert [(pair.question, pair.answer, pair.type) for pair in pairs] == [(*one, "question") for one in own]


@pytest.mark.parametrize(
    ("text", "definition", "term"),
    [
        ("A glacier is a large body of ice that moves slowly.", "a large body of ice that moves slowly", "A glacier"),
        (
            "The loss of water through leaves is called transpiration.",
            "the loss of water through leaves",
            "transpiration",
        ),
        ("Literacy means the ability to read books.", "the ability to read books", "Literacy"),
        (
            "Rivers slowly carry the soil away. This is called erosion.",
            "Rivers slowly carry the soil away. What is this called?",
            "erosion",
        ),
        ("They saw Bell Rock, a low reef near Dundee.", "a low reef near Dundee", "Bell Rock"),
    ],
)
def test_a_defining_sentence_is_asked_for_its_term(drafts, text, definition, term):
    [pair] = drafts("term", text)
    assert (definition in pair.question, pair.answer, text[pair.answer_start : pair.answer_end]) == (True, term, term)


@pytest.mark.parametrize(
    "text",
    [
        "A whale is not a large fish of the open sea.",
        "This is a large body of ice.",
        "The event was a great success for the small town.",
        "Common trees are the oak, the birch and the pine.",
    ],
)
def test_what_is_denied_listed_or_only_pointed_at_defines_nothing(drafts, text):
    assert drafts("term", text) == []


def test_an_apposition_is_asked_only_about_somebody_who_matters(drafts):
    met = "They met Margaret Dunn, a young engineer from Glasgow."
    assert drafts("term", met) == []
    [pair] = drafts("term", f"{met} Dunn designed the tower. The town thanked Dunn.")
    assert pair.question == "Who does the text describe as “a young engineer from Glasgow”?"


def test_people_are_matched_with_their_deeds(drafts):
    text = "Margaret Dunn designed the tower. Tom Reid carried the heavy stones. Ellen Ross polished the lamp."
    [pair] = drafts("matching", text)
    assert [(part.text, part.match) for part in pair.parts] == [
        ("Margaret Dunn", "designed the tower"), ("Tom Reid", "carried the heavy stones"),
        ("Ellen Ross", "polished the lamp"),
    ]  # fmt: skip
    assert drafts("matching", text.replace("polished the lamp", "designed the tower")) == []


def test_dated_events_lose_their_dates_and_are_ordered_by_them(drafts):
    text = (
        "In 1862, the council built a stone tower. A storm destroyed the wooden pier in 1903. "
        "Engineers installed an electric lamp in 1899. The last keeper left the island in 1960."
    )
    pair = drafts("ordering", text)[0]
    assert [part.text for part in pair.parts] == [
        "The council built a stone tower.", "Engineers installed an electric lamp.",
        "A storm destroyed the wooden pier.", "The last keeper left the island.",
    ]  # fmt: skip
    shown = dict(line.split(") ") for line in pair.question.splitlines()[1:])
    assert [shown[letter] for letter in pair.answer.split(", ")] == [part.text for part in pair.parts]
    assert pair.answer != "a, b, c, d"
    assert [(part.text, part.match) for part in drafts("matching", text)[0].parts] == [
        ("in 1862", "the council built a stone tower"), ("in 1899", "engineers installed an electric lamp"),
        ("in 1903", "a storm destroyed the wooden pier"), ("in 1960", "the last keeper left the island"),
    ]  # fmt: skip


def test_a_storys_events_lose_the_words_that_tell_their_place(drafts):
    text = (
        "Nora found a key in the garden. Nora had a small brown dog. The next morning, Nora opened the old cellar. "
        "Then the farmer brought a ladder. At last the farmer lifted the chest."
    )
    assert [part.text for part in drafts("ordering", text)[0].parts] == [
        "Nora found a key in the garden.", "Nora opened the old cellar.",
        "The farmer brought a ladder.", "The farmer lifted the chest.",
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["steps.txt", "steps.md", "steps.html"])
def test_numbered_steps_are_ordered_and_numbered_facts_are_not(generator, name):
    def listed(lines):
        if name.endswith("html"):
            return saved(name, "<ol>" + "".join(f"<li>{line}</li>" for line in lines) + "</ol>")
        return saved(name, "".join(f"{number}. {line}\n" for number, line in enumerate(lines, 1)))

    steps = ["Boil the water.", "Add the rice to the pot.", "Stir the rice gently.", "Serve the dish with butter."]
    [pair] = generator().generate(listed(steps), types="ordering")
    assert [part.text for part in pair.parts] == steps
    assert is_right(generator().generate(listed(steps), types="ordering")[0], pair.answer.replace(",", ""))
    facts = ["Rice grows in wet fields.", "Wheat needs dry summers.", "Maize comes from Mexico."]
    assert generator().generate(listed(facts), types="ordering") == []
