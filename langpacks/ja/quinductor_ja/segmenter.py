"""The `unidic` segmenter: UniDic's short units, which are the words of the Japanese treebanks."""

import re
from itertools import pairwise
from pathlib import Path
from threading import Lock

from quinductor_adapters import SimpleSegmenter
from quinductor_core import LanguagePack, QuinductorError, Token

_QUOTED = re.compile(r"「[^「」]{0,300}」|『[^『』]{0,300}』|（[^（）]{0,300}）|\([^()]{0,300}\)")
# A number is one word in the treebanks, and so is each bracket of a citation mark.
_OWN_TOKEN = re.compile(r"\d+(?:[.,．，]\d+)+|[\[\]]")
# A speech that opens a sentence and has no particle after it is a sentence of its own.
_SPEECH = re.compile(
    r"「(?=[^「」]*[、。！？!?]|[^「」]{12})[^「」]{1,300}」(?=そ[のうれし]|[おこ]|[^ぁ-ん、，。（(\s])"
)
_STOP = re.compile(r"。(?=[a-z])")


class UnidicSegmenter(SimpleSegmenter):
    """Finds words with MeCab. A stop inside quotation marks or brackets ends no sentence."""

    def __init__(self, pack: LanguagePack) -> None:
        super().__init__(pack)
        try:
            import fugashi
            import unidic_lite
        except ImportError as error:
            raise QuinductorError(f"Japanese needs {error.name}. Run: pip install fugashi unidic-lite") from None
        folder = Path(unidic_lite.DICDIR).as_posix()
        self._tagger = fugashi.GenericTagger(f'-r "{folder}/mecabrc" -d "{folder}"')
        self._lock = Lock()

    def sentences(self, paragraph: str) -> list[tuple[int, int]]:
        """Split at the stops that stand outside quotation marks and brackets."""
        masked = _QUOTED.sub(lambda found: "〓" * len(found[0]), paragraph)
        spans: list[tuple[int, int]] = []
        for start, end in super().sentences(masked):
            cuts = [start]
            while speech := _SPEECH.match(paragraph, cuts[-1], end):
                cuts.append(speech.end())
            cuts += [stop.end() for stop in _STOP.finditer(masked, cuts[-1], end)]
            spans += pairwise([*cuts, end])
        return spans

    def tokens(self, sentence: str) -> list[Token]:
        """Give the dictionary's words."""
        with self._lock:
            forms = [word.surface for word in self._tagger(sentence)]
        cuts, at = {0, len(sentence)}, 0
        for form in forms:
            start = sentence.index(form, at)
            at = start + len(form)
            cuts |= {start, at}
        for found in _OWN_TOKEN.finditer(sentence):
            cuts -= set(range(*found.span()))
            cuts |= set(found.span())
        spans = pairwise(sorted(cuts))
        return [Token(start, end, (sentence[start:end],)) for start, end in spans if sentence[start:end].strip()]
