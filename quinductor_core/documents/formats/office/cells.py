"""A workbook's cells as they show: shared texts, their runs, and numbers in their formats."""

import re
from array import array
from contextlib import suppress
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from quinductor_core.documents.building import Shift, written
from quinductor_core.documents.formats.office.content import Look, StyledText
from quinductor_core.documents.formats.office.word_styles import is_set
from quinductor_core.documents.formats.office.xml_stream import XmlNode

_Piece = tuple[str, Look | None]
"""Text, and its look if that is not its cell's."""

_CODED = re.compile(r"_x([0-9A-Fa-f]{4})_")
_LITERAL = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].')
_PADDED = re.compile(r'(?:"([^"]*)")?(0+)(?:\.(0+))?(%?)')
_CELL_SHIFTS: dict[str, Shift] = {"superscript": "raised", "subscript": "lowered"}
# The formats that a file names by their number alone. Only their kind matters for a date.
_BUILT_IN_FORMATS = {
    **{"1": "0", "2": "0.00", "9": "0%", "10": "0.00%", "22": "d h"},
    **{str(number): "d" for number in (*range(14, 18), *range(27, 32), 36, *range(50, 59))},
    **{str(number): "h" for number in (*range(18, 22), *range(32, 36), 45, 46, 47)},
}


def _font_look(font: Element) -> Look:
    settings = {setting.tag: setting.get("val", "1") for setting in font}
    name = settings.get("rFont") or settings.get("name", "")
    return Look(shift=_CELL_SHIFTS.get(settings.get("vertAlign", ""), ""), font=name, unseen=is_set(settings, "strike"))


def _pieces_of(text: XmlNode) -> list[_Piece]:
    """Give a text's runs. The readings of Japanese words are kept beside them, and are left out."""
    pieces: list[_Piece] = []
    for part in text:
        look = None
        for inner in [part] if part.tag == "t" else part if part.tag == "r" else ():
            if inner.tag == "rPr":
                look = _font_look(inner.tree())
            elif inner.tag == "t":
                plain = _CODED.sub(lambda code: chr(int(code[1], 16)), inner.text())
                pieces.append((plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), look))
    return pieces


class Cells:
    """Holds what a workbook's sheets share, and words their cells."""

    def __init__(self, styles: Element, texts: XmlNode | None, from_1904: bool) -> None:
        fonts = list(map(_font_look, styles.iterfind("fonts/font"))) or [Look()]
        codes = {one.get("numFmtId", ""): one.get("formatCode", "") for one in styles.iterfind("numFmts/numFmt")}
        self._styles = [
            (
                fonts[int(one.get("fontId", "0")) % len(fonts)],
                (_BUILT_IN_FORMATS | codes).get(one.get("numFmtId", ""), ""),
            )
            for one in styles.iterfind("cellXfs/xf")
        ] or [(Look(), "")]
        self._epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        # A million short strings take far less room as one.
        self._plain, self._ends = bytearray(), array("Q", [0])
        self._rich: dict[int, list[_Piece]] = {}
        for number, text in enumerate(one for one in texts or () if one.tag == "si"):
            pieces = _pieces_of(text)
            if any(look and (look.shift or look.unseen or len(pieces) > 1) for _, look in pieces):
                self._rich[number] = pieces
            else:
                self._plain += self._shown(pieces, Look()).encode()
            self._ends.append(len(self._plain))

    def _shown(self, pieces: list[_Piece], look: Look) -> str:
        paragraph = StyledText()
        for text, own in pieces:
            paragraph.write(text, own or look._replace(shift=""))
        return written(paragraph.runs)[0]

    def _number(self, stored: str, code: str) -> str:
        """Word a number. A date or a time is given in ISO form, since its format depends on the reader's country."""
        number, letters = float(stored), _LITERAL.sub("", code).lower().replace("general", "")
        has_time = "h" in letters or "s" in letters
        has_date = "d" in letters or "y" in letters or ("m" in letters and not has_time)
        if has_date or has_time:
            with suppress(OverflowError):
                moment = self._epoch + timedelta(seconds=round(number * 86_400))
                return f"{moment.date() if has_date else ''} {moment.time() if has_time else ''}".strip()
        if padded := _PADDED.fullmatch(code):
            prefix, digits, decimals, percent = padded.groups("")
            width = len(digits) + len(decimals) + bool(decimals)
            return f"{prefix}{number * (100 if percent else 1):0{width}.{len(decimals)}f}{percent}"
        return f"{number:.15g}"

    def text(self, cell: XmlNode) -> str | None:
        """Give what a cell shows, or None for a formula that was never worked out."""
        look, code = self._styles[int(cell.get("s") or 0) % len(self._styles)]
        kind, stored, pieces, computed = cell.get("t", "n"), "", [], False
        for part in cell:
            if part.tag == "v":
                stored = part.text()
            elif part.tag == "is":
                pieces = _pieces_of(part)
            computed |= part.tag == "f"
        if kind == "s" and stored:
            number = int(stored)
            pieces = self._rich.get(number) or [
                (self._plain[self._ends[number] : self._ends[number + 1]].decode(), None)
            ]
        elif kind == "b":
            pieces = [("TRUE" if stored == "1" else "FALSE", None)]
        elif kind == "n" and stored:
            pieces = [(self._number(stored, code), None)]
        elif kind in ("str", "d"):
            pieces = [(stored.removesuffix("T00:00:00"), None)]
        elif computed and not stored:
            return None
        return "" if code == ";;;" else self._shown(pieces, look)
