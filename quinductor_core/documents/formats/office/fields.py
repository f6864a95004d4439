"""Word's fields, whose instructions may be all that a file keeps of a symbol, a fraction or a word with a reading."""

import re

from quinductor_core.documents.formats.office.content import Look, StyledText
from quinductor_core.documents.notation import UNREADABLE, fraction, index, power, root

_SYMBOL_FIELD = re.compile(r"SYMBOL\s+(0x[\da-f]{1,4}|\d{1,5})(?:.*?\\f\s*\"([^\"]*)\")?", re.IGNORECASE)
_RUBY_FIELD = re.compile(
    r"\\o\s*(?:\\a\w\s*)?\(\s*\\s\s*\\(?:up|do)\s*\d*\s*\([^()]*\)\s*[,;]([^()]*)\)", re.IGNORECASE
)
_SWITCH = re.compile(r"\\(f|r|s\s*\\up|s\s*\\do)\s*\d*\s*\(([^(),;\\]*)(?:[,;]([^(),;\\]*))?\)", re.IGNORECASE)
_FORMAT_SWITCH = re.compile(r"\\\*\s*\w+")


def _switch_text(found: re.Match[str]) -> str:
    switch, first, second = found[1].lower(), found[2], found[3]
    if switch == "f":
        return fraction(first, second or "", found.string[: found.start()])
    if switch == "r":
        return root(first) if second is None else root(second, first)
    return power(first) if switch.endswith("up") else index(first)


def write_field(instruction: str, paragraph: StyledText, look: Look) -> bool:
    """Write what a field's instruction shows, and tell whether its stored result is to be read."""
    name, _, rest = instruction.strip().partition(" ")
    name = name.upper()
    if name == "SEQ" and paragraph.kind == "prose" and 0 < sum(len(run.text) for run in paragraph.runs) < 20:
        paragraph.kind = "caption"
    elif name == "FORMCHECKBOX":
        paragraph.write("☐", look)
    elif symbol := _SYMBOL_FIELD.match(instruction.strip()):
        code = int(symbol[1], 16 if "x" in symbol[1].lower() else 10)
        paragraph.write(chr(code), look._replace(font=symbol[2] or look.font))
    elif name == "EQ" and (ruby := _RUBY_FIELD.search(rest)):
        paragraph.write(ruby[1], look)
    elif name == "EQ" and not look.unseen:
        text = _SWITCH.sub(_switch_text, _FORMAT_SWITCH.sub("", rest)).strip()
        paragraph.formula(UNREADABLE if "\\" in text else text)
    return name not in ("SYMBOL", "EQ", "NOTEREF")
