import json
import tomllib

import pytest

from support import ROOT, conllu

NAME = "PROPN/2/nsubj"
TREES = [
    f"Ada/{NAME} painted/VERB/0/root/paint the/DET/4/det gate/NOUN/2/obj +./PUNCT/2/punct",
    f"Bo/{NAME} sold/VERB/0/root/sell two/NUM/4/nummod goats/NOUN/2/obj +./PUNCT/2/punct",
    "Rain/NOUN/2/nsubj ruined/VERB/0/root/ruin hay/NOUN/2/obj +./PUNCT/2/punct",
    "Mice/NOUN/2/nsubj sleep/VERB/0/root +./PUNCT/2/punct",
    "They/PRON/2/nsubj like/VERB/0/root oats/NOUN/2/obj +./PUNCT/2/punct",
]
FARM = "Ada painted the gate. Bo sold two goats. Rain ruined hay. Mice sleep. They like oats."
QUESTIONS = [
    ("Who painted the gate?", "Ada"),
    ("Who painted the gate ?", "Ada"),
    ("What got a new coat of paint?", "the gate"),
    ("what did Bo sell", "two goats"),
    ("What ruined hay?", "Rain"),
    ("What do mice do?", "sleep"),
    ("What do they like?", "oats"),
    ("Who owns the farm?", "Cy"),
]


@pytest.fixture
def farm(tmp_path):
    """Arguments for a small data set, its trees and a one-template model.

    Of the five sentences, "Mice sleep" fits no template, "They" is filtered out, and "Rain" scores below the mean.
    """
    records = (json.dumps({"context": FARM, "question": question, "answer": answer}) for question, answer in QUESTIONS)
    files = {
        "farm.jsonl": "\n".join(records),
        "farm.conllu": "".join(map(conllu, TREES)),
        "model/templates.txt": "who [r] <r.obj#1> => <r.nsubj#2>",
        "model/guards.txt": "n.obj exists -> templates1",
        "model/model.json": '{"language": "en", "method": "paper", "ranker": "paper", "parser": "conllu"}',
        "model/ngrams.json": '{"tags": [], "trigrams": {}}',
        "model/question_words.json": '{"answer_roots": {"who": {"PROPN": 1}}, "single_words": {"PROPN": 1, "NOUN": 1}}',
    }
    (tmp_path / "model").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return ["farm.jsonl", "--model", "model", "--parser", "conllu", "--parser-model", "farm.conllu"]


@pytest.fixture(scope="session")
def published():
    return tomllib.loads((ROOT / "benchmarks" / "published.toml").read_text(encoding="utf-8"))
