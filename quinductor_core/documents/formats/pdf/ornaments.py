"""Type that stands outside its line: readings above characters, and a paragraph's large first letter."""

import re
from dataclasses import replace

from quinductor_core.documents.building import written
from quinductor_core.documents.formats.pdf.chunks import Chunk, Levels
from quinductor_core.documents.formats.pdf.glyphs import IDEOGRAPHIC
from quinductor_core.documents.formats.pdf.wording import line_runs

RUBY_SHARE = 0.7
INITIAL_TIMES = 1.7

# Kana, bopomofo, hangul and pinyin.
_READING = re.compile("[\u3040-\u30ff\u3100-\u312f\uac00-\ud7a3a-z\u00e0-\u01dc\u02c7-\u02d9]+")
_INITIAL = re.compile(r"[\"'“‘«„¿¡]?[^\W\d_]['’]?")


def _is_ruby(chunk: Chunk, levels: Levels) -> bool:
    return bool(_READING.fullmatch(chunk.text)) and any(
        chunk.size <= RUBY_SHARE * base.size
        and 0.6 < (chunk.baseline - base.baseline) / base.size < 1.35
        and chunk.distance(base) < 0.5 * base.size
        and IDEOGRAPHIC.search(base.text)
        for base in levels.between(chunk.baseline - 4 * chunk.size, chunk.baseline)
    )


def without_ruby(chunks: list[Chunk]) -> list[Chunk]:
    """Leave out the small readings that stand just above Chinese and Japanese characters."""
    levels = Levels(chunks)
    return [chunk for chunk in chunks if chunk.size > RUBY_SHARE * levels.largest or not _is_ruby(chunk, levels)]


def _is_own_word(letter: str, first: Chunk, chunks: list[Chunk]) -> bool:
    """Tell the A of "A monk" from that of "After", by the page's other words."""
    rest = re.match(r"\w*", written(line_runs([first]))[0].lower())[0]  # type: ignore[index]
    words = re.findall(r"\w+", " ".join(written(line_runs([chunk]))[0] for chunk in chunks).lower())
    return words.count(letter.lower()) > 1 and words.count(rest) > 1 and letter.lower() + rest not in words


def with_initials_joined(chunks: list[Chunk]) -> list[Chunk]:
    """Move each drop cap to the start of the highest line beside it."""
    levels, moved = Levels(chunks), set()
    for cap in chunks:
        if len(cap.glyphs) > 3 or not _INITIAL.fullmatch(cap.text) or cap.text.islower():
            continue
        beside = [
            one
            for one in levels.between(cap.baseline - 0.2 * cap.size, cap.baseline + 0.8 * cap.size)
            if INITIAL_TIMES * one.size <= cap.size and -0.2 * cap.size < one.left - cap.right < 2 * one.size
        ]
        if not any(len(one.glyphs) > 3 for one in beside):
            continue
        first = min(
            (one for one in beside if beside[-1].baseline - one.baseline < one.size / 2), key=lambda one: one.left
        )
        opening = first.glyphs[0]
        set_off = first.left - beside[0].left > 0.15 * first.size
        follows = chunks.index(first) == chunks.index(cap) + 1
        opening.spaced = set_off or (opening.spaced and follows) or _is_own_word(cap.text[-1], first, chunks)
        first.glyphs.insert(0, replace(opening, text=cap.text, left=cap.left, right=opening.left, spaced=False))
        for line in beside:
            line.left = cap.left
        moved.add(cap)
    return [chunk for chunk in chunks if chunk not in moved]
