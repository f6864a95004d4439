"""The `stanza` parser."""

import logging
import sys
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from quinductor_adapters.normalise import RawToken, RawWord
from quinductor_adapters.parsers.extras import cause, check_device, downloading, import_extra
from quinductor_adapters.parsers.piecewise import PiecewiseParser
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.parsing.interfaces import ParserSetup

# Stanza adds `mwt` where the language has it, and fails if it is asked for elsewhere.
PROCESSORS = ("tokenize", "pos", "lemma", "depparse")
DEFAULT = "default"
# What the index names where a treebank has no lemmas. It has no file, and `download` fails if it is asked for.
NO_LEMMATISER = "identity"
# Memory grows with the square of a sentence's length.
MAX_CHARACTERS = 1000

log = logging.getLogger(__name__)


def _token(token: Any) -> RawToken:
    words = [RawWord(w.text, w.lemma, w.upos, w.xpos, w.feats, w.head, w.deprel) for w in token.words]
    return RawToken(token.text, words, None if token.start_char is None else (token.start_char, token.end_char))


def _packages(models: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    """Give those packages of a language's entry in the index that can parse."""
    return {name: parts for name, parts in models.get("packages", {}).items() if parts.keys() >= set(PROCESSORS)}


class StanzaParser(PiecewiseParser):
    """Loads one package of the language's models, and touches the network only if the cache lacks it."""

    def __init__(self, setup: ParserSetup) -> None:
        super().__init__()
        self._stanza, self._setup = import_extra("stanza"), setup
        self._package = (setup.package or DEFAULT).lower()
        check_device(setup.device)
        with redirect_stdout(sys.stderr):
            self._pipeline = self._from_folder(setup.model) if setup.model else self._from_cache()

    @property
    def version(self) -> str:
        """The library's version, and the package of its dependency parser."""
        return f"{self._stanza.__version__} {Path(self._pipeline.config['depparse_model_path']).stem}"

    def _listed(self, folder: Path, package: str) -> dict[str, str]:
        """Give the model for each step, by the folder's index. Stanza itself ignores an unknown package."""
        resources, pack = self._stanza.resources.common, self._setup.pack
        models = resources.get_language_resources(resources.load_resources_json(str(folder)), pack.code)
        if not (packages := _packages(models or {})):
            raise QuinductorError(f"Stanza has no models for '{pack.code}' that parse. Choose another --parser.")
        if package not in packages:
            raise UsageError(
                f"Stanza has no package '{package}' for {pack.name}. Set parser_package. {suggest(package, packages)}"
            )
        return packages[package]

    def _load(self, folder: Path, package: str) -> Any:
        pack = self._setup.pack
        try:
            if package != DEFAULT:
                self._listed(folder, package)
            return self._stanza.Pipeline(
                pack.code,
                dir=str(folder),
                package=package,
                processors=PROCESSORS,
                tokenize_no_ssplit=True,
                device=self._setup.device,
                download_method=None,
                logging_level="CRITICAL",
            )
        except QuinductorError:
            raise
        except Exception as error:
            raise QuinductorError(
                f"Stanza cannot load its {pack.name} models from {folder}. {cause(error)}.\nGive --parser-model a "
                f"folder that holds resources.json and {pack.code}/, as this writes it: {self._by_hand}"
            ) from error

    @property
    def _by_hand(self) -> str:
        """The call that fetches the package. Unlike `stanza.download`, it skips a lemmatiser that has no file."""
        code, steps = self._setup.pack.code, ",".join(PROCESSORS)
        return f"`stanza.Pipeline('{code}', 'DIR', '{self._package}', '{steps}')`"

    def _from_folder(self, folder: Path) -> Any:
        """Load the user's models. They may have only the default package, though the pack names another."""
        pack = self._setup.pack
        try:
            return self._load(folder, self._package)
        except QuinductorError:
            if self._setup.package is None or self._setup.package != pack.manifest.parser.packages.get("stanza"):
                raise
        pipeline = self._load(folder, DEFAULT)
        log.warning(
            "The %s pack is written for Stanza's package '%s', which cannot be loaded from %s. The default is used, "
            "and may give far fewer questions. To add the package, run %s with that folder as DIR.",
            *(pack.name, self._package, folder, self._by_hand),
        )
        return pipeline

    def _from_cache(self) -> Any:
        resources, pack = self._stanza.resources.common, self._setup.pack
        folder = self._setup.cache_dir / "stanza" / resources.DEFAULT_RESOURCES_VERSION
        # A download skips the files whose checksums hold, so it also mends a partial or damaged cache.
        with suppress(QuinductorError):
            return self._load(folder, self._package)
        index = resources.DEFAULT_RESOURCES_URL
        instead = f"run {self._by_hand} elsewhere, copy DIR here and pass --parser-model DIR"
        with (
            downloading(f"Stanza's {pack.name} models", f"the addresses listed at {index}", folder, instead),
            resources.logging_level_context("CRITICAL", None),
        ):
            resources.download_resources_json(str(folder), index)
            models = self._listed(folder, self._package)
            with_files = [step for step in PROCESSORS if models[step] != NO_LEMMATISER]
            self._stanza.download(pack.code, str(folder), self._package, with_files, download_json=False)
        return self._load(folder, self._package)

    def _fits(self, text: str) -> bool:
        return len(text) <= MAX_CHARACTERS

    def _annotate(self, pieces: Sequence[str]) -> list[list[RawToken]]:
        return [[_token(token) for token in one.iter_tokens()] for one in self._pipeline.bulk_process(list(pieces))]
