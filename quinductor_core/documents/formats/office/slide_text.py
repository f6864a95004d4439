"""The text in a slide's shapes, with the settings that it takes from the slide's layout and master."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from quinductor_core.documents.formats.office.content import Look, StyledText, TableRow
from quinductor_core.documents.formats.office.omml import equation_text

_BULLETS = {"buNone": False, "buChar": True, "buAutoNum": True, "buBlip": True}
_TRUE = ("1", "true")


def is_on(element: Element | None, name: str) -> bool:
    """Tell whether an element has a switch on."""
    return element is not None and element.get(name) in _TRUE


def _slide_look(settings: list[Element], text: str) -> Look:
    """Give a run's look. Its own `settings` come first, and then those that it inherits."""

    def first(name: str, default: str) -> str:
        return next((one.attrib[name] for one in settings if name in one.attrib), default)

    # The font for symbols serves the private codes alone.
    script = "sym" if any("\uf000" <= character <= "\uf0ff" for character in text) else "latin"
    fonts = (font.get("typeface", "") for one in settings for tag in (script, "latin") for font in one.iterfind(tag))
    rise = float(first("baseline", "0").rstrip("%") or 0)
    return Look(
        bold=first("b", "0") in _TRUE,
        shift="raised" if rise > 0 else "lowered" if rise < 0 else "",
        font=next(fonts, ""),
        underlined=first("u", "none") != "none",
        unseen=first("strike", "noStrike") != "noStrike",
    )


def _write_runs(holder: Element, paragraph: StyledText, inherited: list[Element]) -> None:
    for part in holder:
        if part.tag in ("r", "fld"):
            text = part.findtext("t", "").replace("\f", " ")
            look = _slide_look(part.findall("rPr") + inherited, text)
            latin = _slide_look(part.findall("rPr") + inherited, "")
            for character in text if look != latin else [text]:
                paragraph.write(character, look if "\uf000" <= character[:1] <= "\uf0ff" else latin)
        elif part.tag == "br":
            paragraph.write("\v", Look())
        elif part.tag == "oMath":
            paragraph.formula(equation_text(part))
        elif part.tag != "Fallback":
            _write_runs(part, paragraph, inherited)


def slide_paragraphs(body: Element, lists: Sequence[Element] = ()) -> Iterator[StyledText]:
    """Give a shape's paragraphs. `lists` hold the settings for each level of indent, the nearest first."""
    for element in body.iterfind("p"):
        own = element.findall("pPr")
        level = int(own[0].get("lvl", "0")) + 1 if own else 1
        levels = [one for styles in (*body.iterfind("lstStyle"), *lists) for one in styles.iterfind(f"lvl{level}pPr")]
        bullets = (_BULLETS[one.tag] for settings in own + levels for one in settings if one.tag in _BULLETS)
        paragraph = StyledText("list_item", level) if next(bullets, False) else StyledText()
        _write_runs(element, paragraph, [run for settings in own + levels for run in settings.iterfind("defRPr")])
        yield paragraph


def slide_rows(table: Element) -> Iterator[TableRow]:
    """Give a table's rows, less the cells that are merged into others."""
    for place, row in enumerate(table.iterfind("tr")):
        cells = (cell for cell in row.iterfind("tc") if not is_on(cell, "hMerge"))
        bodies = ([] if is_on(cell, "vMerge") else cell.findall("txBody") for cell in cells)
        yield TableRow(
            [[paragraph for body in cell for paragraph in slide_paragraphs(body)] for cell in bodies],
            header=not place and is_on(table.find("tblPr"), "firstRow"),
            first=not place,
        )
