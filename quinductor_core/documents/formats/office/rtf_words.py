"""What RTF's control words mean."""

from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from quinductor_core.documents.building import Shift
from quinductor_core.documents.formats.office.content import Look
from quinductor_core.documents.formats.office.word_styles import SMALLEST_RISE

RTF_CHARACTERS = {
    **{"tab": "\t", "line": "\n", "emdash": "—", "endash": "–", "bullet": "•", "~": "\xa0", "_": "-"},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "zwj": "\u200d", "zwnj": "\u200c"},
    **{"emspace": " ", "enspace": " ", "qmspace": " ", "page": "\n", "column": "\n"},
}
PASSED_OVER = frozenset(
    [
        "annotation",
        "atnauthor",
        "atnid",
        "colortbl",
        "footer",
        "footerf",
        "footerl",
        "footerr",
        "ftnsep",
        "ftnsepc",
        "header",
        "headerf",
        "headerl",
        "headerr",
        "info",
        "listtable",
        "mmathPict",
        "mmathPr",
        "nonesttables",
        "nonshppict",
        "pict",
        "pn",
        "result",
        "revtbl",
        "shprslt",
        "sp",
        "tc",
        "txe",
        "xe",
    ]
)
"""Groups that hold no text of the body, or a second copy of some."""

STARRED = frozenset(
    [
        "cs",
        "do",
        "fldinst",
        "footnote",
        "moMath",
        "moMathPara",
        "nesttableprops",
        "objclass",
        "pn",
        "shpinst",
        "shppict",
        "ud",
    ]
)
"""Groups that are read although a star lets a reader pass over them."""

_UNDERLINES = ("ul", "uld", "uldash", "uldb", "ulth", "ulw")
_HIDING = ("strike", "striked", "deleted", "v", "mvf")
_RTF_SHIFTS: dict[str, Shift] = {"super": "raised", "up": "raised", "sub": "lowered", "dn": "lowered", "nosupersub": ""}


@dataclass(slots=True)
class Group:
    """The settings inside a pair of braces. `goal` names what its text is for, if not for the body."""

    look: Look = field(default_factory=Look)
    hiding: frozenset[str] = frozenset()
    font: int | None = None
    substitutes: int = 1
    goal: str = ""
    math: Element | None = None
    style: int = 0
    outline: int | None = None
    listed: bool = False
    depth: int = 0
    in_table: bool = False
    drop_cap: bool = False
    moved: bool = False

    def take(self, word: str, number: int | None) -> None:
        """Take a control word that sets text or a paragraph."""
        on = number != 0
        match word:
            case "plain":
                self.look, self.hiding, self.font = Look(), frozenset(), None
            case "pard":
                self.style, self.depth, self.outline = 0, 0, None
                self.listed = self.in_table = self.drop_cap = False
            case "ilvl":
                self.depth = number or 0
            case "b":
                self.look = self.look._replace(bold=on)
            case "f":
                self.font = number
            case "uc":
                self.substitutes = number or 0
            case "s":
                self.style = number or 0
            case "outlinelevel":
                self.outline = number
            case "ls" | "pn":
                self.listed = on
            case "intbl":
                self.in_table = True
            case "dropcapli":
                self.drop_cap = on
            case _ if word in _HIDING:
                self.hiding = self.hiding | {word} if on else self.hiding - {word}
                self.look = self.look._replace(unseen=bool(self.hiding))
            case _ if word in _RTF_SHIFTS:
                far = on and (word not in ("up", "dn") or number is None or abs(number) >= SMALLEST_RISE)
                # A rise of nothing does not undo a superscript.
                if far or word not in ("up", "dn") or self.moved:
                    self.look = self.look._replace(shift=_RTF_SHIFTS[word] if far else "")
                    self.moved = far and word in ("up", "dn")
            case _ if word == "ulnone" or word in _UNDERLINES:
                self.look = self.look._replace(underlined=on and word != "ulnone")
