"""Subtitles: SubRip and WebVTT."""

import re
from collections.abc import Iterator
from html import unescape
from typing import BinaryIO

from quinductor_core.documents.decoding import decode
from quinductor_core.documents.document import WRAP, Document
from quinductor_core.documents.formats.signatures import TIME, TIMING
from quinductor_core.documents.markup.flow import Flow
from quinductor_core.documents.markup.sizes import Syntax
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import check_length, whole
from quinductor_core.errors import QuinductorError
from quinductor_core.trees.marks import SENTENCE_END

PAUSE_SECONDS = 2

_END = r"(?:\r\n|\n|\r)"
# A cue's lines run to an empty line, or to the next cue if a file has none.
_CUE = re.compile(rf"(?<![^\r\n]){TIMING}((?:{_END}(?!(?:[ \t]*\d+[ \t]*{_END})?[ \t]*+{TIME} *--?>)[^\r\n]++)*+)")
_LINE = re.compile(r"\S[^\r\n]*")
_TAG = r"<(?:/?[A-Za-z]|\d\d:)[^<>]*+>|\{[\\a-zA-Z][^{}]*+\}"
_NAME = r"[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я .]{1,24}\d?: "
_SPEAKER = re.compile(rf"(?:(?:{_TAG})*+(?:[-–—](?!\d)|>>+|(?:&gt;){{2,}}|{_NAME}) *)+")
_VOICE = re.compile(r"<v[ .][^<>]*+>")
# Tags, readings, struck words, sounds in brackets, notes of music, and dots that tie a cue to the next.
_UNSPOKEN = re.compile(
    rf"<(rt|s)>.*?</\1>|{_TAG}|\[[^\[\]\d]*+\]|\([^()a-z\d]{{3,}}+\)|[♪♫]|(?P<entity>&#?\w+;)|(?P<line>\\[Nnh])"
)
_DOTS = re.compile(r"(?:\.\.\.|…)\s*")
_LEADING_DOTS = re.compile(rf"(?:{_TAG})*+{_DOTS.pattern}")
_TRAILING_DOTS = re.compile(rf"{_DOTS.pattern}(?:{_TAG})*+\s*\Z")
_SYNTAX = Syntax(re.compile(r"\nNOTE\b.*"), re.compile(rf"\n\d*+\s*+{TIMING}|{_TAG}"))


def _seconds(time: str) -> float:
    clock, _, rest = time.replace(",", ".").partition(".")
    return sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":")[:3]))) + float(f"0.{rest}")


def _lines(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Give each spoken line's span and words, and whether a pause or another speaker comes before it."""
    last, voice, ended, pause = "", "", 0.0, False
    for cue in _CUE.finditer(text):
        pause, ended = pause or _seconds(cue[1]) - ended >= PAUSE_SECONDS, _seconds(cue[2])
        for line in _LINE.finditer(text, *cue.span(3)):
            speaker, named = _SPEAKER.match(line[0]), _VOICE.search(line[0])
            skipped = speaker.end() if speaker else 0
            words = " ".join(_UNSPOKEN.sub("", line[0][skipped:]).split())
            # Rolling captions show each line again in the next cue.
            if words and words != last and not re.fullmatch(r"\([^()]*\)", words):
                turn = bool(speaker or (named and named[0] != voice))
                goes_on = words[0].islower() or words[0].isdigit() or _DOTS.match(words) or last.endswith(",")
                pause = pause and bool(SENTENCE_END.search(last) or not words[0].isupper())
                yield line.start() + skipped, line.end(), words, (turn or pause) and not goes_on
                last, voice, pause = words, named[0] if named else voice, False


def _feed(flow: Flow, start: int, end: int) -> None:
    for unspoken in _UNSPOKEN.finditer(flow.source, start, end):
        flow.text(start, unspoken.start(), flow.source[start : unspoken.start()])
        flow.text(*unspoken.span(), unescape(unspoken["entity"] or "") or (" " if unspoken["line"] else ""))
        start = unspoken.end()
    flow.text(start, end, flow.source[start:end])


class SubtitleReader(Reader):
    """Reads what is said, with sentences running over cues. Offsets point into the file."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document, with a paragraph for each turn or pause."""
        text = decode(whole(stream, source), source)
        check_length(len(text), source, fixed=True)
        _SYNTAX.check_prose(text, source)
        if not (_CUE.search(text) or text.lstrip()[:6] in ("", "WEBVTT")):
            raise QuinductorError(f"{source} has no cue with times. If it is plain text, end its name in .txt.")
        flow, lines = Flow(text, source), _lines(text)
        line = next(lines, None)
        while line:
            (start, end, _, apart), line = line, next(lines, None)
            if apart:
                flow.end_block()
            elif dots := _LEADING_DOTS.match(text, start, end):
                start = dots.end()
            if line and not line[3] and (line[2][0].islower() or _DOTS.match(line[2])):
                end = dots.start() if (dots := _TRAILING_DOTS.search(text, start, end)) else end
            flow.text(start, start, WRAP)
            _feed(flow, start, end)
        yield flow.document()
