"""A Word file's styles, and the look that they give a run together with its own settings."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from quinductor_core.documents.building import Shift
from quinductor_core.documents.formats.office.content import Look, StyledText, first_number, is_index_style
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


class _Lists:
    """The outermost level of each list, by its id. The lists of one design count on, unless one starts anew."""

    def __init__(self, numbering: XmlNode | None) -> None:
        self._levels: dict[str, Properties] = {}
        self._designs: dict[str, str] = {}
        self._restarts: dict[str, str] = {}
        self._counts: dict[str, int] = {}
        for node in numbering or ():
            for part in node:
                if part.tag == "abstractNumId":
                    self._designs[node.get("numId")] = part.get("val")
                elif part.tag == "lvl" and part.get("ilvl") == "0":
                    settings = part.find_all("numFmt", "start")
                    self._levels[node.get("abstractNumId")] = {one.tag: one.get("val") for one in settings}
                elif part.tag == "lvlOverride" and part.get("ilvl") == "0":
                    self._restarts[node.get("numId")] = properties_of(part).get("startOverride", "")

    def _setting(self, list_id: str, name: str) -> str:
        return self._levels.get(self._designs.get(list_id, ""), {}).get(name, "")

    def is_lettered(self, list_id: str) -> bool:
        """Tell whether a list goes a, b, c. Such a list is mostly the options of a question, one level down."""
        return self._setting(list_id, "numFmt").endswith("Letter")

    def count(self, list_id: str) -> int:
        """Give the number of a list's next item, or 0 if the list is not numbered in figures."""
        if not self._setting(list_id, "numFmt").startswith("decimal"):
            return 0
        design, restart = self._designs[list_id], self._restarts.pop(list_id, "")
        if restart or design not in self._counts:
            self._counts[design] = first_number(restart or self._setting(list_id, "start")) - 1
        self._counts[design] += 1
        return self._counts[design]


class WordStyles:
    """The styles by their ids."""

    def __init__(self, root: XmlNode | None, numbering: XmlNode | None) -> None:
        self._lists = _Lists(numbering)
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
                lettered = depth == "0" and self._lists.is_lettered(found["numPr/numId"])
                paragraph.kind, paragraph.level = "list_item", max(paragraph.level, int(depth) + 1 + lettered)
                paragraph.number = self._lists.count(found["numPr/numId"]) if paragraph.level == 1 else 0
        return not any(is_index_style(style.name) for style in chain[:1])

    def marks_header(self, table: Properties) -> bool:
        """Tell whether a table's style sets its first row apart."""
        return is_set(table, "firstRow") and any(style.has_header for style in self._chain(table.get("tblStyle", "")))
