"""Quinductor beside a prompted language model, on the same classroom texts: words, and kept questions, a second.

    python -m benchmarks.speed.language_model PUBLIC_DATA FOLDER

It needs torch and transformers. The first call measures, and leaves its results in FOLDER, with blind sheets for the
questions that lack a label. Store the answers, and call it again for the table:

    python -m benchmarks.classroom ingest FOLDER --labels benchmarks/speed/labels
"""

import argparse
import json
import os
import random
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path

from platformdirs import user_cache_path

from quinductor_core import Generator

# The scripts here and the package `classroom` are top-level modules.
sys.path.extend(map(str, Path(__file__).resolve().parents[:2]))
from classroom.data import PublicData, Text, outside_repository
from classroom.labels import LabelStore
from classroom.quizzes import Item
from classroom.worth.candidates import Seen
from classroom.worth.sampling import write_sheets
from measuring import count_words, print_table

MODEL, BATCH = "google/flan-t5-base", 16
OURS, ALONE, BATCHED = "Quinductor", f"{MODEL}, one sentence at a time", f"{MODEL}, {BATCH} sentences at a time"
LABELS = Path(__file__).with_name("labels")
SHEET_SIZE = 400

Asked = list[tuple[str, str]]


def _prompted() -> Callable[[Sequence[str]], Asked]:
    """Load the model, which is asked for a question about each sentence, and then for its answer."""
    transformers = import_module("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(MODEL)

    def complete(prompts: list[str]) -> list[str]:
        output = model.generate(**tokenizer(prompts, return_tensors="pt", padding=True), max_new_tokens=48)
        return list(tokenizer.batch_decode(output, skip_special_tokens=True))

    def ask(batch: Sequence[str]) -> Asked:
        questions = complete([f"Please generate a question about this: {one}" for one in batch])
        answers = complete(
            [
                f"Read this and answer the question\n\n{one}\n\n{asked}"
                for one, asked in zip(batch, questions, strict=True)
            ]
        )
        return list(zip(questions, answers, strict=True))

    return ask


def _measured(texts: Sequence[Text], first: str) -> Iterator[tuple[str, str, float, Asked]]:
    """Give each generator's seconds and pairs for each text. The text `first` only loads the models."""
    generator, ask = Generator("en"), _prompted()
    generator.generate(first)
    ask([first[:200]])
    for text in texts:
        started = time.process_time()
        pairs = [(pair.question, pair.answer) for pair in generator.generate(text.content)]
        yield OURS, text.name, time.process_time() - started, pairs
        sentences = [tree.text for tree in generator.parse(text.content)]
        for name, size in ((ALONE, 1), (BATCHED, BATCH)):
            started = time.process_time()
            pairs = [pair for at in range(0, len(sentences), size) for pair in ask(sentences[at : at + size])]
            yield name, text.name, time.process_time() - started, pairs


def main() -> None:
    """Measure on the first English test text of each genre, and print the table once all is labelled."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("public", metavar="PUBLIC_DATA", type=Path)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    given = parser.parse_args()
    os.environ |= {"OMP_NUM_THREADS": "1", "MKL_NUM_THREADS": "1"}
    data, folder, store = PublicData(given.public), outside_repository(given.folder), LabelStore(LABELS)
    texts = {text.name: text for text in {one.genre: one for one in data.texts("en", "test")[::-1]}.values()}
    if not (saved := folder / "measured.json").exists():
        folder.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(list(_measured(list(texts.values()), data.texts("en", "tune")[0].content))))
    seconds = dict.fromkeys((OURS, ALONE, BATCHED), 0.0)
    made: dict[str, list[Seen]] = {name: [] for name in seconds}
    for name, text, spent, pairs in json.loads(saved.read_text()):
        seconds[name] += spent
        items = (Item("question", question, answer, (), 0, 0, 0) for question, answer in pairs)
        made[name] += [Seen(texts[text], item, 0, True) for item in items]
    every = list({one.subject(data.rubric()): one for own in made.values() for one in own}.values())
    every = sorted(random.Random(0).sample(every, len(every)), key=lambda one: one.text.name)
    if lacking := [one for one in every if not store.verdict(one.subject(data.rubric()))]:
        keys = user_cache_path("quinductor-classroom") / "keys"
        print("Label these:", *write_sheets(lacking, every, data.rubric(), SHEET_SIZE, folder, keys), sep="\n")
        return
    words, rows = count_words(text.content for text in texts.values()), []
    for name, own in made.items():
        verdicts = (store.verdict(subject) for subject in {one.subject(data.rubric()) for one in own})
        kept, spent = sum(one is not None and one.label == "K" for one in verdicts), seconds[name]
        rows.append(
            [name, f"{words / spent:,.0f}", f"{spent / seconds[OURS]:.0f}", len(own), kept, f"{kept / spent:.2f}"]
        )
    print_table(["Generator", "Words/s", "Times Quinductor's time", "Questions", "Kept", "Kept a second"], rows)


if __name__ == "__main__":
    main()
