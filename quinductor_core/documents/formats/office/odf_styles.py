"""An OpenDocument text's styles."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from quinductor_core.documents.building import Shift
from quinductor_core.documents.formats.office.content import Look, StyledText, first_number
from quinductor_core.documents.formats.office.word_styles import LONGEST_CHAIN, Properties
from quinductor_core.documents.formats.office.xml_stream import XmlNode

_RISE = re.compile(r"(?P<raised>super|0*[1-9])|(?P<lowered>sub|-0*[1-9])")


class _OdfStyle(NamedTuple):
    name: str
    parent: str
    text: Properties


class OdfStyles:
    """The named and the automatic styles, by their family and name."""

    def __init__(self) -> None:
        self._styles: dict[tuple[str, str], _OdfStyle] = {}
        self._fonts: dict[str, str] = {}
        self.numbered: dict[str, int] = {}
        """The list styles whose outermost level is numbered in figures, with the number that each starts at."""

    def add(self, holder: XmlNode) -> None:
        """Take the styles and the fonts that an element declares."""
        for node in holder.find_all("style", "list-style", "font-face"):
            name = node.get("name")
            if node.tag == "list-style":
                for level in (one for one in node if (one.get("level"), one.get("num-format")) == ("1", "1")):
                    self.numbered[name] = first_number(level.get("start-value"))
                continue
            if node.tag == "font-face":
                self._fonts[name] = node.get("font-family", name)
                continue
            text = {key: value for one in node if one.tag == "text-properties" for key, value in one.attributes.items()}
            if "font-name" in text:
                text["font-family"] = self._fonts.get(text["font-name"], text["font-name"])
            shown = node.get("display-name", name.replace("_20_", " "))
            self._styles[node.get("family"), name] = _OdfStyle(shown, node.get("parent-style-name"), text)

    def _chain(self, family: str, name: str) -> Iterator[_OdfStyle]:
        for _ in range(LONGEST_CHAIN):
            if not name:
                return
            yield (style := self._styles.get((family, name)) or _OdfStyle(name.replace("_20_", " "), "", {}))
            name = style.parent

    def properties(self, family: str, name: str) -> Properties:
        """Give the settings for text that a style has or inherits."""
        return {key: value for style in reversed(list(self._chain(family, name))) for key, value in style.text.items()}

    def classify(self, paragraph: StyledText, name: str) -> None:
        """Give a paragraph the kind that its style shows."""
        for style in self._chain("paragraph", name):
            # These are based on the styles of headings and of captions, and are neither.
            if style.name == "Subtitle" or style.name.startswith("Table ") or paragraph.take_style(style.name):
                return


def odf_look(properties: Properties) -> Look:
    """Give the look that some settings make."""
    rise, weight = _RISE.match(properties.get("text-position", "")), properties.get("font-weight", "")
    shift: Shift = "" if not rise else "raised" if rise["raised"] else "lowered"
    strokes = properties.get("text-line-through-style", "none"), properties.get("text-line-through-type")
    font = properties.get("font-family", "").strip("'\"")
    return Look(
        bold=weight in ("bold", "600", "700", "800", "900"),
        shift=shift,
        # OpenSymbol is typed with each sign's own character.
        font="" if font == "OpenSymbol" else font,
        underlined=properties.get("text-underline-style", "none") != "none",
        unseen="none" not in strokes or properties.get("display") == "none",
    )
