"""A language pack."""

from os import PathLike
from pathlib import Path

from quinductor_core.packs.manifest import FORMAT, Manifest
from quinductor_core.storage.schemas import read_versioned
from quinductor_core.templates.rendering import Style


class LanguagePack:
    """A folder with a `manifest.toml`, and a model for each method under `model/`.

    A manifest that is missing or invalid raises QuinductorError.
    """

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        self.manifest = read_versioned(Manifest, self.folder / "manifest.toml", FORMAT)

    @property
    def code(self) -> str:
        """The language's code, as `--lang` takes it."""
        return self.manifest.code

    @property
    def name(self) -> str:
        """The language's name."""
        return self.manifest.name

    @property
    def models(self) -> dict[str, Path]:
        """The folder of each bundled model, by method."""
        return {path.parent.name: path.parent for path in sorted(self.folder.glob("model/*/model.json"))}

    def __repr__(self) -> str:
        return f"LanguagePack({str(self.folder)!r})"


def style_of(pack: LanguagePack) -> Style:
    """Give how a pack's language writes a question."""
    manifest, marks = pack.manifest, pack.manifest.punctuation
    return Style(
        marks.question_end,
        marks.question_opener,
        marks.word_separator,
        manifest.full_forms,
        manifest.joins,
        manifest.dotless_i,
    )
