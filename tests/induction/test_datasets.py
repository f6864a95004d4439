import gzip
import json
from collections import Counter

import pytest

from quinductor_core import QuinductorError
from quinductor_core.datasets.locating import locate
from quinductor_core.datasets.reading import Example, read_examples

CONTEXT, QUESTION, ANSWER = "Åsa, a vet, bred goats.", "What did Åsa breed?", "goats"
FLAT = {"context": CONTEXT, "question": QUESTION}
SQUAD = {"context": CONTEXT, "qas": [{"question": QUESTION, "answers": [{"text": ANSWER, "answer_start": 17}]}]}
CHOICES = [{"type": "Distractor", "text": "a vet", "start": 5}, {"type": "Correct answer", "text": ANSWER, "start": 17}]
FILES = {
    "squad.json": json.dumps({"data": [{"title": "", "paragraphs": [SQUAD]}]}),
    "swequad.json": json.dumps({"data": [FLAT | {"choices": CHOICES}]}),
    "list.json": json.dumps([FLAT | {"answer": ANSWER}]),
    "one.jsonl": json.dumps(FLAT | {"answer": ANSWER}) + "\n\n",
    "hub.jsonl": json.dumps(FLAT | {"answers": {"text": [ANSWER], "answer_start": [17]}}),
    "plain.csv": f'context,question,answer\n"{CONTEXT}",{QUESTION},{ANSWER}\n',
    "excel.csv": f"\ufeffGoats;;\r\nAnswer;Question ;Text\r\n{ANSWER};{QUESTION};{CONTEXT}\r\n;;\r\n",
    "tabs.tsv": f"context\tquestion\tanswer\tanswer_start\n{CONTEXT}\t{QUESTION}\t{ANSWER}\t\n",
}


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_each_format(tmp_path, name, zipped):
    path = tmp_path / (name + ".gz" * zipped)
    path.write_bytes(gzip.compress(FILES[name].encode()) if zipped else FILES[name].encode())
    assert [example[:3] for example in read_examples(path)] == [(CONTEXT, QUESTION, (ANSWER,))]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no examples"),
        (b'{"data": [', "not valid JSON"),
        (FILES["one.jsonl"].encode() + b"{oops\n", "line 3 is not valid JSON"),
        (json.dumps(FLAT).encode(), "record 1: answer: Field required"),
        (b'{"data": [{"paragraphs": [{}]}]}', "'qas' is missing"),
        (b"[1, 2]", "not a known one"),
        (b"a,b\n1,2\n", "no header"),
        (b"context,question,answer\nOne, two.,Which?,two\n", "line 2 has more cells"),
        (gzip.compress(b"x" * 999, mtime=0)[:-9], "damaged gzip"),
    ],
)
def test_bad_files(tmp_path, content, message):
    (tmp_path / "data").write_bytes(content)
    with pytest.raises(QuinductorError, match=message):
        read_examples(tmp_path / "data")


def test_finding_the_answers_sentence():
    context = "Ann kept bees. Bo sold bees."
    lost = Counter()
    examples = [
        Example(context, "What did Bo sell?", ("bees",), 9),
        Example(context, "What did Bo sell?", ("Bees",)),
        Example(context, "What did Bo sell?", ("bees",), 3),
        Example(context, "What?", ("bees. Bo",)),
        Example(context, "What?", ("wasps",)),
        Example(context, "What?", ()),
    ]
    found = [(one.sentence, one.answer) for one in locate(examples, lambda _: [(0, 14), (15, 28)], lost)]
    assert found == [("Ann kept bees.", (9, 13)), ("Bo sold bees.", (8, 12)), ("Bo sold bees.", (8, 12))]
    assert lost == {"the answer spans sentences": 1, "the answer is not in the context": 1, "it has no answer": 1}
