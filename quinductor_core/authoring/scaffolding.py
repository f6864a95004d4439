"""Writes the source folder of a new pack."""

import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from string import Template

from quinductor_core import __version__
from quinductor_core.analysis.dictionary import dictionary_name
from quinductor_core.authoring.project import as_toml
from quinductor_core.authoring.translating import write_words_to_translate
from quinductor_core.authoring.writing import writing_of
from quinductor_core.datasets.reading import Example, read_examples
from quinductor_core.documents.document import prose_of
from quinductor_core.documents.loading import read_documents
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.evaluation import wording
from quinductor_core.packs.manifest import CODE
from quinductor_core.plugins import CATALOGUE, registry
from quinductor_core.storage.schemas import read_table

SKELETON = Path(__file__).with_name("skeleton")
STARTER_EXAMPLES = SKELETON / "seeds.csv"
PAGE = "text.txt"
CHECKED_CONTEXTS = 4


def _parser_for(code: str, parser: str | None, model: Path | None, has_text: bool) -> str:
    catalogue = read_table(CATALOGUE)
    chosen = parser or ("builtin" if model is None and (has_text or code in catalogue["parsed"]) else None)
    if chosen is None and model is not None:
        raise UsageError("--parser-model needs --parser. Name the parser that the model is for.")
    chosen = chosen or catalogue["other_parser"]
    if chosen not in registry().parser_names():
        raise UsageError(f"Unknown parser '{chosen}'. {suggest(chosen, registry().parser_names())}")
    if model is not None and not model.exists():
        raise QuinductorError(f"The parser model {model} does not exist. Correct the path.")
    return str(chosen)


def _examples(path: Path) -> list[Example]:
    examples = [one for one in read_examples(path) if one.question.strip() and one.answers]
    if not examples:
        raise QuinductorError(f"{path} has no row with both a question and an answer. Fill some in.")
    return examples


def _page(path: Path) -> str:
    page = "\n\n".join(prose_of(document).text for document in read_documents(path))
    if not any(map(str.isalpha, page)):
        raise QuinductorError(f"{path} holds no text. Give --text a page of plain prose in the language.")
    return page


def _things_to_check(examples: Sequence[Example]) -> dict[str, str]:
    first, contexts = examples[0], list(dict.fromkeys(example.context.strip() for example in examples))
    return {
        "text": as_toml("\n\n".join(contexts[:CHECKED_CONTEXTS])),
        "expected": as_toml([first.context, first.question.strip(), first.answers[0].strip()]),
        "silent": as_toml(first.question),
    }


def _write(folder: Path, fields: dict[str, str], examples: Path, model: Path | None, page: str, stop: str) -> None:
    package = folder / fields["package"]
    package.mkdir(parents=True)
    for path in sorted(SKELETON.rglob("*.template")):
        text = Template(path.read_text(encoding="utf-8")).substitute(fields)
        ((folder if path.parent == SKELETON else package) / path.stem).write_text(text, encoding="utf-8", newline="\n")
    shutil.copyfile(examples, folder / fields["examples"])
    shutil.copyfile(registry().language(None).folder / wording.FILE, package / wording.FILE)
    write_words_to_translate(package, stop)
    if page:
        (folder / PAGE).write_text(page, encoding="utf-8", newline="\n")
    if model is not None:
        (shutil.copytree if model.is_dir() else shutil.copyfile)(model, package / model.resolve().name)


def scaffold(
    code: str,
    folder: Path,
    name: str | None,
    parser: str | None,
    model: Path | None,
    examples: Path | None,
    text: Path | None = None,
) -> str:
    """Write a pack that can be installed and built as it is, and give the name of its parser."""
    if not re.fullmatch(CODE, code):
        raise UsageError(f"'{code}' is not a language code. Give two or three small letters, as in 'it' or 'pt-br'.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise QuinductorError(f"{folder} already exists. Choose a new folder with --output.")
    parser, name = _parser_for(code, parser, model, text is not None), " ".join((name or code).split())
    examples = examples or STARTER_EXAMPLES
    rows, page = _examples(examples), _page(text) if text else ""
    writing = writing_of(rows, page)
    extra = f"[{parser}]" if parser in read_table(CATALOGUE)["parser_extras"] else ""
    fields = {
        "code": code,
        "name": name,
        "escaped_name": as_toml(name)[1:-1],
        "package": f"quinductor_{code.replace('-', '_')}",
        "parser": parser,
        "parser_model": f"model = {as_toml(model.resolve().name)}\n" if model else "",
        "core": f"quinductor-core{extra}>={__version__}",
        "examples": "seeds" + examples.suffix,
        "pages": as_toml([PAGE] * bool(page)),
        "dictionary": dictionary_name(code),
        **{key: as_toml(value) for key, value in writing._asdict().items()},
        **_things_to_check(rows),
    }
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.absolute().parent) as scratch:
        _write(Path(scratch, "pack"), fields, examples, model, page, writing.stop)
        shutil.copytree(Path(scratch, "pack"), folder, dirs_exist_ok=True)
    return parser
