"""The words that a pack prints: a new pack's files to translate, and what a pack still has in English."""

from collections.abc import Iterator
from pathlib import Path

from quinductor_core.authoring.project import as_toml
from quinductor_core.evaluation import wording
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.packs.words import FOLDER, own_words
from quinductor_core.plugins import registry
from quinductor_core.storage.schemas import read_table

# Each file that is translated key by key, with where its words show.
_SHOWN = {"items": "in items", "sheet": "on worksheets", "page": "on the web page"}
MARKING = "marking"
NAMED_KEYS = 6


def write_words_to_translate(package: Path, stop: str) -> None:
    """Write a new pack's `words/`, with the English of each key in a comment. `stop` is the language's full stop."""
    (package / FOLDER).mkdir()
    for name, shown in _SHOWN.items():
        lines = [f"# The words {shown}. Translate a line, and remove its #. Keep what is in braces."]
        for key, text in own_words(registry().language(None), name).items():
            known = (name, key) == ("items", "stop")
            lines.append(f"{'# ' * (not known)}{key} = {as_toml(stop if known else text)}")
        (package / FOLDER / f"{name}.toml").write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")


def untranslated(pack: LanguagePack) -> Iterator[str]:
    """Say what a translator must still fill in."""
    english = registry().language(None)
    if pack.code.partition("-")[0] == english.code:
        return
    for name, shown in _SHOWN.items():
        if keys := [key for key in own_words(english, name) if key not in own_words(pack, name)]:
            more = f" and {len(keys) - NAMED_KEYS} more" * (len(keys) > NAMED_KEYS)
            yield f"{FOLDER}/{name}.toml lacks {', '.join(keys[:NAMED_KEYS])}{more}. They are English {shown}."
    if not own_words(pack, MARKING):
        yield f"{FOLDER}/{MARKING}.toml is missing, so an answer without its preposition is marked wrong."
    own = pack.folder / wording.FILE
    if own.is_file() and read_table(own) == read_table(english.folder / wording.FILE):
        yield f"{wording.FILE} is still the English questionnaire."
