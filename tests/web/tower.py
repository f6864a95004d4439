"""A quiz with an item of every kind, as the command line would save it."""

import json

SENTENCES = [
    "Margaret Dunn designed the tower in 1862.",
    "The keepers rescued eleven sailors in 1903.",
    "The keeper’s daughter painted the door in 1940.",
    "The wall is 2.5 metres thick.",
    "Engineers installed an electric lamp in 1958.",
    "A beacon is a light that warns ships.",
    "The council sold the cottage in 1971.",
]
PASSAGE = f"🗼 {' '.join(SENTENCES[:3])}\n\n{' '.join(SENTENCES[3:])}"
PAIRS = [("Margaret Dunn", "designed the tower"), ("Engineers", "installed a lamp"), ("The keepers", "saved sailors")]
STEPS = ["The tower was designed.", "The sailors were rescued.", "The lamp was installed."]


def record(kind, place, question, answer, phrase=None, **others):
    sentence = SENTENCES[place]
    phrase = phrase or (answer if answer in sentence else sentence)
    start = PASSAGE.index(phrase, PASSAGE.index(sentence))
    offsets = {"answer_start": start, "answer_end": start + len(phrase)}
    usual = {"type": kind, "question": question, "answer": answer, "sentence": sentence, "language": "en"}
    return usual | offsets | {"score": 0.9, "worth": 0.8, "accepted": [answer]} | others


ITEMS = [
    record("question", 0, "When was the tower designed?", "in 1862", distractors=["in 1850", "in 1871", "in 1899"]),
    record("gap", 1, "The keepers rescued _____ in 1903.", "eleven sailors"),
    record("question", 2, "When was the door painted?", "in 1940", accepted=["in 1940", "1940"]),
    record("question", 3, "How many metres thick is the wall?", "2.5", worth=0.1),
    record("truefalse", 4, "Engineers installed an electric lamp in 1985.", "False", phrase="in 1958"),
    record("term", 5, "What is the term for a light that warns ships?", "beacon"),
    record("matching", 0, "Match them.", "…", parts=[{"text": text, "match": match} for text, match in PAIRS]),
    record("ordering", 1, "Order them.", "…", parts=[{"text": text, "match": ""} for text in STEPS]),
]
QUESTIONS = [item["question"] for item in ITEMS]
QUIZ = {"format": 1, "title": "The tower", "language": "en", "passage": PASSAGE, "seed": 0, "items": ITEMS}


def open_file(page, name, content):
    page.set_input_files("#file", {"name": name, "mimeType": "application/octet-stream", "buffer": content})


def open_quiz(page, content=None, **changes):
    address = page.url
    open_file(page, "tower.quiz", content or json.dumps(QUIZ | changes).encode())
    page.wait_for_url(lambda url: url != address)
    page.wait_for_selector("#review")
