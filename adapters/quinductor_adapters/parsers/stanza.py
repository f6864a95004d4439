"""The `stanza` parser."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

from quinductor_adapters.normalise import RawToken, RawWord
from quinductor_adapters.parsers.extras import cause, check_device, downloading, import_extra
from quinductor_adapters.parsers.piecewise import PiecewiseParser
from quinductor_core.errors import QuinductorError
from quinductor_core.parsing.interfaces import ParserSetup

# Stanza adds `mwt` where the language has it, and fails if it is asked for elsewhere.
PROCESSORS = "tokenize,pos,lemma,depparse"
# Memory grows with the square of a sentence's length.
MAX_CHARACTERS = 1000


def _token(token: Any) -> RawToken:
    words = [RawWord(w.text, w.lemma, w.upos, w.xpos, w.feats, w.head, w.deprel) for w in token.words]
    return RawToken(token.text, words, None if token.start_char is None else (token.start_char, token.end_char))


class StanzaParser(PiecewiseParser):
    """Loads the language's default models, and touches the network only if the cache lacks them."""

    def __init__(self, setup: ParserSetup) -> None:
        super().__init__()
        self._stanza, self._setup = import_extra("stanza"), setup
        check_device(setup.device)
        with redirect_stdout(sys.stderr):
            self._pipeline = self._load(setup.model) if setup.model else self._from_cache()

    @property
    def version(self) -> str:
        """The library's version, and the package of its dependency parser."""
        return f"{self._stanza.__version__} {Path(self._pipeline.config['depparse_model_path']).stem}"

    def _load(self, folder: Path) -> Any:
        pack = self._setup.pack
        try:
            return self._stanza.Pipeline(
                pack.code,
                dir=str(folder),
                processors=PROCESSORS,
                tokenize_no_ssplit=True,
                device=self._setup.device,
                download_method=None,
                logging_level="CRITICAL",
            )
        except Exception as error:
            raise QuinductorError(
                f"Stanza cannot load its {pack.name} models from {folder}. {cause(error)}.\nGive --parser-model a "
                f"folder that holds resources.json and {pack.code}/, as `stanza.download` writes it."
            ) from error

    def _from_cache(self) -> Any:
        resources, pack = self._stanza.resources.common, self._setup.pack
        folder = self._setup.cache_dir / "stanza" / resources.DEFAULT_RESOURCES_VERSION
        # A download skips the files whose checksums hold, so it also mends a partial or damaged cache.
        with suppress(QuinductorError):
            return self._load(folder)
        index = resources.DEFAULT_RESOURCES_URL
        instead = f"run `stanza.download('{pack.code}', 'DIR')` elsewhere, copy DIR here and pass --parser-model DIR"
        with downloading(f"Stanza's {pack.name} models", f"the addresses listed at {index}", folder, instead):
            try:
                self._stanza.download(
                    pack.code, str(folder), processors=PROCESSORS, resources_url=index, logging_level="CRITICAL"
                )
            except resources.UnknownLanguageError:
                raise QuinductorError(f"Stanza has no models for '{pack.code}'. Choose another --parser.") from None
        return self._load(folder)

    def _fits(self, text: str) -> bool:
        return len(text) <= MAX_CHARACTERS

    def _annotate(self, pieces: Sequence[str]) -> list[list[RawToken]]:
        return [[_token(token) for token in one.iter_tokens()] for one in self._pipeline.bulk_process(list(pieces))]
