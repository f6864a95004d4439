"""A clean text, and writers that save it as other programs do."""

import io
import zipfile
from functools import cache

import pytest

from quinductor_core import Generator

HEADING = "The Skerry Light"
PARAGRAPHS = [
    "Margaret Dunn designed the tower in 1862. The builders brought granite from a quarry near Oban. "
    "Storms destroyed the first wall in 1864, and the workers rebuilt it during the following summer.",
    "A Norwegian ship struck the reef in 1903. The keepers rescued eleven sailors. "
    "Zoë Brontë opened a café on the island in 1921. Engineers installed an electric lamp in 1958.",
]
CLEAN = "\n\n".join([HEADING, *PARAGRAPHS]) + "\n"


class Sample:
    heading, paragraphs, text = HEADING, PARAGRAPHS, CLEAN

    def __init__(self):
        self.generator = Generator("en")
        # Give every candidate: which of them join a quiz depends on headings, bold type and the text around them.
        self.generator._pipeline.scorer.selects = True
        self.expected = self.brief(self.generator.generate(CLEAN))
        assert len(self.expected) >= 5

    @staticmethod
    def brief(pairs):
        return [(pair.question, pair.answer, pair.sentence, pair.score) for pair in pairs]

    def check(self, document):
        """Assert that a document gives the clean text's pairs, and that each answer's offsets bracket it."""
        pairs = self.generator.generate(document)
        assert self.brief(pairs) == self.expected
        text = getattr(document, "text", document)
        for pair in pairs:
            quoted = text[pair.answer_start : pair.answer_end]
            assert quoted[:2] == pair.answer[:2]
            assert quoted[-2:] == pair.answer[-2:] or not pair.answer.isascii()
        return pairs


@pytest.fixture
def sample():
    return _sample()


_sample = cache(Sample)


@pytest.fixture
def zipped():
    def pack(parts):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in parts.items():
                archive.writestr(name, content, zipfile.ZIP_STORED if name == "mimetype" else None)
        return packed.getvalue()

    return pack
