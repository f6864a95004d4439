"""The experiments of the two papers: which data each takes, and how it is run."""

import gc
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from stored_trees import stored_pipeline, storing

from quinductor_core import induce
from quinductor_core.authoring.importing import import_model
from quinductor_core.authoring.parses import Parses
from quinductor_core.datasets.locating import Located, locate
from quinductor_core.datasets.reading import read_examples
from quinductor_core.evaluation.meteor import running_meteor
from quinductor_core.evaluation.runs import ask
from quinductor_core.evaluation.scoring import ScoreReport, score_run
from quinductor_core.methods.examples import Lost, answer_words
from quinductor_core.packs.lookup import pack_and_settings
from quinductor_core.parsing.text_parser import TextParser

METHOD = "paper"


class Language(NamedTuple):
    """A language's files in the data folder. The authors' models have the names of the training sets."""

    training: dict[str, str]
    held_out: dict[str, str]
    treebanks: tuple[str, ...]
    meteor: str


LANGUAGES = {
    "en": Language(
        {"squad": "squad-dutrainsample", "tydiqa": "tydiqa-train"},
        {"squad": "squad-dutest", "tydiqa": "tydiqa-dev"},
        ("en_ewt-ud-train", "en_ewt-ud-dev", "en_ewt-ud-test", "en_gum-ccby"),
        "en",
    ),
    "sv": Language(
        {"swequad": "swequadmc-train"},
        {"dev": "swequadmc-dev", "test": "swequadmc-test"},
        ("sv_talbanken-ud-train", "sv_talbanken-ud-dev", "sv_talbanken-ud-test"),
        "sv",
    ),
}


class Model(NamedTuple):
    """A model to measure: the authors' own, imported, or one induced here."""

    language: str
    training: str
    imported: bool


class Measured(NamedTuple):
    """A model on one test set. `per_sentence` counts the filtered candidates of each sentence that had any at first."""

    result: ScoreReport
    per_sentence: list[int]


class Outcome(NamedTuple):
    """The support of each of a model's templates, and the model's results by test set."""

    support: list[int]
    tests: dict[str, Measured]


class Folders(NamedTuple):
    """Where the public data is, where models are kept meanwhile, and the parser if it is not the packs' own."""

    public: Path
    work: Path
    parser: str | None

    def qa(self, language: str, name: str) -> Path:
        """Give a question-answer file."""
        return self.public / "data" / "qa" / language / f"{name}.json.gz"


def _text_parser(folders: Folders, language: str, jobs: int = 1) -> TextParser:
    pack, settings = pack_and_settings(language, parser=folders.parser, jobs=jobs)
    return TextParser(pack, settings, pack.manifest.preprocessing_for(METHOD))


def _located(text_parser: TextParser, path: Path) -> list[Located]:
    return list(locate(read_examples(path), text_parser.sentence_spans, Counter()))


def parse_ahead(folders: Folders, language: str, jobs: int) -> str:
    """Put the answers' sentences and the training questions into the cache, and give the parser's signature."""
    splitter, files, texts = storing(_text_parser(folders, language)), LANGUAGES[language], []
    for name in (*files.training.values(), *files.held_out.values()):
        for found in _located(splitter, folders.qa(language, name)):
            texts += [found.sentence, *[found.example.question.strip()] * (name in files.training.values())]
    Parses(_text_parser(folders, language, jobs)).trees(texts)
    return splitter.signature


def describe_training(folders: Folders, language: str, training: str) -> list[tuple[bool, bool]]:
    """Tell for each example whether its question shares a word with its sentence, and whether its answer cuts one."""
    text_parser = storing(_text_parser(folders, language))
    rows = []
    for found in _located(text_parser, folders.qa(language, LANGUAGES[language].training[training])):
        trees = list(filter(None, text_parser.parse_sentences([found.sentence, found.example.question.strip()])))
        sentence, question = ({word.form.lower() for word in tree.words if word.upos != "PUNCT"} for tree in trees)
        cuts = False
        try:
            answer_words(trees[0], found.answer)
        except Lost as reason:
            cuts = "part of a word" in str(reason)
        rows.append((bool(sentence & question), cuts))
    return rows


def measure(folders: Folders, model: Model) -> Outcome:
    """Induce or import a model, and evaluate it on its language's held-out files."""
    # The largest run keeps millions of objects, none in a cycle, and collecting them again and again is slow.
    gc.set_threshold(200_000, 50, 1000)
    code, files = model.language, LANGUAGES[model.language]
    folder = folders.work / "-".join([code, model.training, "imported" if model.imported else "induced"])
    held_out = {key: folders.qa(code, name) for key, name in files.held_out.items()}
    if model.imported:
        import_model(folders.public / "reference" / "models" / code / model.training, code, folder)
    else:
        treebanks = [folders.public / "data" / "treebanks" / f"{name}.conllu.gz" for name in files.treebanks]
        induce(
            folders.qa(code, files.training[model.training]), code, folder, method=METHOD,
            parser=folders.parser, treebanks=treebanks, exclude=held_out.values(),
        )  # fmt: skip
    pipeline = stored_pipeline(code, method=METHOD, model=folder, parser=folders.parser)
    runs = {key: ask(pipeline, [path]) for key, path in held_out.items()}
    with running_meteor(code, files.meteor) as meteor:
        tests = {
            key: Measured(score_run(pipeline, run, meteor), [one.filtered for one in run.sentences if one.candidates])
            for key, run in runs.items()
        }
    return Outcome([template.support for template in pipeline.model.rules.templates.values()], tests)
