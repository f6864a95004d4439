"""Words a second: parsing alone, whole generation, and a prompted language model on the same text."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from pathlib import Path

from measuring import TEXTS, count_words, cpu_seconds, leading, passages, print_table

from quinductor_core import Generator

ENGLISH_WORDS, OTHER_WORDS = 15_000, 4_000
PASSAGES_A_DOCUMENT = 3
LANGUAGE_MODEL, PROMPTED_SENTENCES = "google/flan-t5-base", 16


def _documents(public: Path, code: str, words: int) -> list[str]:
    """Make documents of neighbouring passages, from all over the set."""
    texts = passages(public, code)
    documents = ["\n\n".join(texts[at : at + PASSAGES_A_DOCUMENT]) for at in range(0, len(texts), PASSAGES_A_DOCUMENT)]
    return leading(documents[:: max(1, count_words(texts) // words)], words)


def _rates(generator: Generator, documents: Sequence[str]) -> tuple[float, float]:
    """Give the words a second of `parse` and of `generate`. They take turns to go first, so caches favour neither."""
    seconds: dict[Callable[[str], object], float] = {generator.parse: 0.0, generator.generate: 0.0}
    for place, document in enumerate(documents):
        for work in list(seconds)[:: 1 if place % 2 else -1]:
            seconds[work] += cpu_seconds(work, document)
    return count_words(documents) / seconds[generator.parse], count_words(documents) / seconds[generator.generate]


def _rows(public: Path) -> Iterator[list[str]]:
    udpipe = {"parser": "udpipe", "parser_model": str(public / "data/parsers/sv_talbanken.udpipe")}
    runs: list[tuple[str, str, dict[str, str]]] = [(code, f"`{code}`", {}) for code in TEXTS]
    runs += [("sv", "`sv`, UDPipe", udpipe), ("en", "`en`, `--method paper`", {"method": "paper"})]
    for code, name, options in runs:
        documents = _documents(public, code, ENGLISH_WORDS if (code, options) == ("en", {}) else OTHER_WORDS)
        parsing, generating = _rates(Generator(code, **options), documents)
        yield [name, f"{parsing:,.0f}", f"{generating:,.0f}", f"{parsing / generating:.2f}"]


def report(public: Path) -> None:
    """Print each language's rates."""
    print_table(
        ["Language", "`parse`, words/s", "`generate`, words/s", "`generate`'s time over `parse`'s"], _rows(public)
    )


def _prompted_rates(sentences: Sequence[str]) -> Iterator[tuple[str, float]]:
    transformers = import_module("transformers")
    tokenizer = transformers.AutoTokenizer.from_pretrained(LANGUAGE_MODEL)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(LANGUAGE_MODEL)

    def complete(prompts: list[str]) -> list[str]:
        output = model.generate(**tokenizer(prompts, return_tensors="pt", padding=True), max_new_tokens=48)
        return list(tokenizer.batch_decode(output, skip_special_tokens=True))

    def ask(batch: Sequence[str]) -> None:
        questions = complete([f"Write a question about this sentence: {one}" for one in batch])
        complete([f"{one}\nAnswer the question: {asked}" for one, asked in zip(batch, questions, strict=True)])

    ask(sentences[:1])
    for size, name in ((1, "one sentence at a time"), (len(sentences), f"{len(sentences)} sentences at a time")):
        seconds = sum(cpu_seconds(ask, sentences[at : at + size]) for at in range(0, len(sentences), size))
        yield f"{LANGUAGE_MODEL}, {name}", count_words(sentences) / seconds


def report_language_model(public: Path) -> None:
    """Print English generation beside a model that is prompted for a question, and then for its answer."""
    documents, generator = _documents(public, "en", ENGLISH_WORDS), Generator("en")
    ours = count_words(documents) / sum(cpu_seconds(generator.generate, document) for document in documents)
    sentences = [tree.text for document in documents[:PROMPTED_SENTENCES] for tree in generator.parse(document)[1:2]]
    rates = [("Quinductor", ours), *_prompted_rates(sentences)]
    rows = ([name, f"{rate:,.0f}", f"{ours / rate:.0f}"] for name, rate in rates)
    print_table(["Generator", "Words/s", "Times Quinductor's time"], rows)
