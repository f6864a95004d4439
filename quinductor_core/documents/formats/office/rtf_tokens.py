"""RTF's groups, control words and text."""

import codecs
import re
from collections.abc import Iterator
from contextlib import suppress

SAMPLES = 200
SAMPLE_BYTES = 4000

# Windows' numbers for its fonts' character sets. The others follow the file's code page.
CHARSETS = {
    **{77: "mac_roman", 128: "cp932", 129: "cp949", 130: "johab", 134: "cp936", 136: "cp950", 161: "cp1253"},
    **{162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874"},
    **{0: "cp1252", 2: "latin-1", 238: "cp1250", 254: "cp437", 255: "cp850"},
}

_RTF_TOKEN = re.compile(
    rb"(?P<text>(?:[^\\{}\r\n]{1,1000}+|\\'[0-9a-fA-F]{2}|\\[\\{}]|[\r\n]){1,1000}+)"
    rb"|\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\(?P<sign>.)|(?P<brace>[{}])",
    re.DOTALL,
)
_RTF_ESCAPE = re.compile(rb"\\'(..)|\\(.)|[\r\n]")
_CONTROL = re.compile(rb"\\[a-z]+-?\d* ?")
_PLAIN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]{1,20}+[,.]? ")
_NESTING = re.compile(rb"[{}]|\\(?:bin(\d{1,10}) ?|[\\{}])")

RtfToken = bytes | tuple[str, int | None]
"""Text in some code page, or a brace or a control word with its number."""


class Tokens:
    """Goes through a file once."""

    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def __iter__(self) -> Iterator[RtfToken]:
        while found := _RTF_TOKEN.match(self._data, self._at):
            self._at = found.end()
            if text := found["text"]:
                yield _RTF_ESCAPE.sub(lambda one: bytes.fromhex(one[1].decode()) if one[1] else one[2] or b"", text)
            elif found["word"] == b"bin":
                self._at += max(0, int(found["number"] or 0))
            else:
                word = found["word"] or found["brace"] or found["sign"]
                yield word.decode("latin-1"), int(found["number"]) if found["number"] else None

    def skip_group(self) -> None:
        """Pass over all that is left of the open group, up to its closing brace."""
        depth = 0
        while found := _NESTING.search(self._data, self._at):
            depth += (found[0] == b"{") - (found[0] == b"}")
            if depth < 0:
                self._at = found.start()
                return
            self._at = found.end() + int(found[1] or 0)
        self._at = len(self._data)


def decoder_for(code_page: str) -> codecs.IncrementalDecoder:
    """Give a decoder for the code page that a file names. A character's two bytes may come in two tokens."""
    with suppress(LookupError):
        return codecs.getincrementaldecoder(code_page)("replace")
    return codecs.getincrementaldecoder("cp1252")("replace")


def sampled_length(data: bytes) -> int:
    """Estimate from samples how many characters of words a file has at least, far sooner than reading it would tell."""
    starts = range(0, len(data), max(SAMPLE_BYTES, len(data) // SAMPLES))
    words = (word for at in starts for word in _PLAIN_WORD.findall(_CONTROL.sub(b"|", data[at : at + SAMPLE_BYTES])))
    return sum(map(len, words)) * len(data) // (len(starts) * SAMPLE_BYTES)
