"""A Word file's styles, and the look that they give a run together with its own settings."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from quinductor_core.documents.building import Shift
from quinductor_core.documents.formats.office.content import Look, StyledText, is_index_style
from quinductor_core.documents.formats.office.xml_stream import XmlNode

LONGEST_CHAIN = 20
SMALLEST_RISE = 4

Properties = dict[str, str]

_FALSE = ("0", "false", "off", "none")
# Each style that sets one of these turns it over.
_TOGGLES = ("b", "bCs", "strike", "vanish")
_SHIFTS: dict[str, Shift] = {"superscript": "raised", "subscript": "lowered"}


def properties_of(node: XmlNode) -> Properties:
    """Give the settings of a run, a paragraph or a row. What they were before a tracked change is left out."""
    found: Properties = {}
    for setting in node:
        if setting.tag in ("numPr", "rPr"):
            found |= {f"{setting.tag}/{name}": value for name, value in properties_of(setting).items()}
        elif setting.tag == "rFonts":
            if (font := setting.get("ascii") or setting.get("hAnsi") or setting.get("asciiTheme")) != "":
                found["font"] = font
        elif setting.tag == "framePr":
            found["dropCap"] = setting.get("dropCap", "none")
        elif setting.tag == "tblLook":
            flags = setting.get("val", "0")
            found["firstRow"] = setting.get("firstRow", "1" if flags[-2:-1] in tuple("2367abefABEF") else "0")
        else:
            found[setting.tag] = setting.get("val", "1")
    return found


def is_set(properties: Properties, *names: str) -> bool:
    """Tell whether any of some switches is on."""
    return any(properties.get(name, "0") not in _FALSE for name in names)


@dataclass(slots=True)
class _Style:
    name: str = ""
    parent: str = ""
    run: Properties = field(default_factory=dict)
    paragraph: Properties = field(default_factory=dict)
    has_header: bool = False


def _lettered_lists(numbering: XmlNode) -> Iterator[str]:
    """Give the ids of the lists that go a, b, c. Such a list is mostly the options of a question, one level down."""
    designs = set()
    for node in numbering:
        if node.tag == "abstractNum":
            formats = (one.get("val") for level in node if level.get("ilvl") == "0" for one in level.find_all("numFmt"))
            designs |= {node.get("abstractNumId")} if any(one.endswith("Letter") for one in formats) else set()
        elif node.tag == "num" and properties_of(node).get("abstractNumId") in designs:
            yield node.get("numId")


class WordStyles:
    """The styles by their ids."""

    def __init__(self, root: XmlNode | None, numbering: XmlNode | None) -> None:
        self._lettered = set(_lettered_lists(numbering)) if numbering else set()
        self._styles: dict[str, _Style] = {}
        self._defaults: Properties = {}
        self._runs: dict[tuple[str, str], Properties] = {}
        self._usual = ""
        for node in root.find_all("style", "rPrDefault") if root else ():
            style = _Style()
            for part in node:
                match part.tag:
                    case "name":
                        style.name = part.get("val")
                    case "basedOn":
                        style.parent = part.get("val")
                    case "rPr":
                        style.run = properties_of(part)
                    case "pPr":
                        style.paragraph = properties_of(part)
                    case "tblStylePr":
                        style.has_header |= part.get("type") == "firstRow"
            if node.tag == "rPrDefault":
                self._defaults = style.run
            else:
                self._styles[node.get("styleId")] = style
                if node.get("type") == "paragraph" and node.get("default") in ("1", "true"):
                    self._usual = node.get("styleId")

    def _chain(self, name: str) -> Iterator[_Style]:
        """Give a style, and then those that it is based on."""
        for _ in range(LONGEST_CHAIN):
            if not name:
                return
            yield (style := self._styles.get(name) or _Style(name))
            name = style.parent

    def _inherited(self, name: str) -> Properties:
        return {key: value for style in reversed(list(self._chain(name))) for key, value in style.run.items()}

    def look(self, paragraph_style: str, own: Properties) -> Look:
        """Give the look of a run that has its `own` settings."""
        key = paragraph_style or self._usual, own.get("rStyle", "")
        if key not in self._runs:
            outer, inner = map(self._inherited, key)
            both = {name: "0" for name in _TOGGLES if is_set(outer, name) and is_set(inner, name)}
            self._runs[key] = self._defaults | outer | inner | both
        found = self._runs[key] | own
        rise = int(position) if (position := found.get("position", "0")).lstrip("-").isdigit() else 0
        moved: Shift = "" if abs(rise) < SMALLEST_RISE or "position" not in own else "raised" if rise > 0 else "lowered"
        return Look(
            bold=is_set(found, "bCs" if is_set(found, "rtl", "cs") else "b"),
            shift=_SHIFTS.get(found.get("vertAlign", ""), moved),
            font=found.get("font", ""),
            underlined=is_set(found, "u"),
            unseen=is_set(found, "strike", "dstrike", "vanish"),
        )

    def classify(self, paragraph: StyledText, own: Properties) -> bool:
        """Give a paragraph its kind, and tell whether it is to be read."""
        chain = list(self._chain(own.get("pStyle", "")))
        found = {key: value for style in reversed(chain) for key, value in style.paragraph.items()} | own
        outline = found.get("outlineLvl", "")
        if outline.isdigit() and int(outline) < 9:
            paragraph.kind, paragraph.level = "heading", int(outline) + 1
        else:
            any(paragraph.take_style(style.name) for style in chain[: 1 if outline else None])
            if paragraph.kind in ("prose", "list_item") and is_set(found, "numPr/numId"):
                depth = found.get("numPr/ilvl", "0")
                lettered = depth == "0" and found["numPr/numId"] in self._lettered
                paragraph.kind, paragraph.level = "list_item", max(paragraph.level, int(depth) + 1 + lettered)
        return not any(is_index_style(style.name) for style in chain[:1])

    def marks_header(self, table: Properties) -> bool:
        """Tell whether a table's style sets its first row apart."""
        return is_set(table, "firstRow") and any(style.has_header for style in self._chain(table.get("tblStyle", "")))
