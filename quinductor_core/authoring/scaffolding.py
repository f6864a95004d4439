"""Writes the source folder of a new pack."""

import json
import re
import shutil
import tempfile
from pathlib import Path
from string import Template

from quinductor_core import __version__
from quinductor_core.datasets.reading import read_examples
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.evaluation import wording
from quinductor_core.packs.manifest import CODE
from quinductor_core.plugins import CATALOGUE, registry
from quinductor_core.storage.schemas import read_table

SKELETON = Path(__file__).with_name("skeleton")
STARTER_EXAMPLES = SKELETON / "seeds.csv"
CHECKED_CONTEXTS = 4


def _parser_for(code: str, parser: str | None, model: Path | None) -> str:
    catalogue = read_table(CATALOGUE)
    chosen = parser or ("builtin" if model is None and code in catalogue["parsed"] else None)
    if chosen is None and model is not None:
        raise UsageError("--parser-model needs --parser. Name the parser that the model is for.")
    chosen = chosen or catalogue["other_parser"]
    if chosen not in registry().parser_names():
        raise UsageError(f"Unknown parser '{chosen}'. {suggest(chosen, registry().parser_names())}")
    if model is not None and not model.exists():
        raise QuinductorError(f"The parser model {model} does not exist. Correct the path.")
    return str(chosen)


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "")


def _from_examples(path: Path) -> dict[str, str]:
    """Give the first things to check, and guess the question words: those that open the questions."""
    examples = [one for one in read_examples(path) if one.question.strip() and one.answers]
    if not examples:
        raise QuinductorError(f"{path} has no row with both a question and an answer. Fill some in.")
    first = examples[0]
    openers = (re.search(r"\w+", example.question.lower()) for example in examples)
    contexts = list(dict.fromkeys(example.context.strip() for example in examples))
    return {
        "question_words": " ".join(sorted({found[0] for found in openers if found})),
        "text": _toml("\n\n".join(contexts[:CHECKED_CONTEXTS])),
        "expected": _toml([first.context, first.question.strip(), first.answers[0].strip()]),
        "silent": _toml(first.question),
    }


def _write(folder: Path, fields: dict[str, str], examples: Path, model: Path | None) -> None:
    package = folder / fields["package"]
    package.mkdir(parents=True)
    for path in sorted(SKELETON.rglob("*.template")):
        text = Template(path.read_text(encoding="utf-8")).substitute(fields)
        ((folder if path.parent == SKELETON else package) / path.stem).write_text(text, encoding="utf-8", newline="\n")
    shutil.copyfile(examples, folder / fields["examples"])
    shutil.copyfile(registry().language(None).folder / wording.FILE, package / wording.FILE)
    if model is not None:
        (shutil.copytree if model.is_dir() else shutil.copyfile)(model, package / model.resolve().name)


def scaffold(
    code: str, folder: Path, name: str | None, parser: str | None, model: Path | None, examples: Path | None
) -> str:
    """Write a pack that can be installed and built as it is, and give the name of its parser."""
    if not re.fullmatch(CODE, code):
        raise UsageError(f"'{code}' is not a language code. Give two or three small letters, as in 'it' or 'pt-br'.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise QuinductorError(f"{folder} already exists. Choose a new folder with --output.")
    parser, name = _parser_for(code, parser, model), " ".join((name or code).split())
    examples = examples or STARTER_EXAMPLES
    extra = f"[{parser}]" if parser in read_table(CATALOGUE)["parser_extras"] else ""
    fields = {
        "code": code,
        "name": name,
        "escaped_name": _toml(name)[1:-1],
        "package": f"quinductor_{code.replace('-', '_')}",
        "parser": parser,
        "parser_model": f"model = {_toml(model.resolve().name)}\n" if model else "",
        "core": f"quinductor-core{extra}>={__version__}",
        "examples": "seeds" + examples.suffix,
        **_from_examples(examples),
    }
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.absolute().parent) as scratch:
        _write(Path(scratch, "pack"), fields, examples, model)
        shutil.copytree(Path(scratch, "pack"), folder, dirs_exist_ok=True)
    return parser
