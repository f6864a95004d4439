"""Rich Text Format."""

from collections.abc import Iterator
from copy import copy
from functools import cache
from typing import BinaryIO
from xml.etree.ElementTree import Element, SubElement

from quinductor_core.documents.building import Builder
from quinductor_core.documents.document import Document
from quinductor_core.documents.formats.office.content import Content, add_items, as_notes
from quinductor_core.documents.formats.office.fields import write_field
from quinductor_core.documents.formats.office.omml import equation_text
from quinductor_core.documents.formats.office.rtf_story import RtfStory
from quinductor_core.documents.formats.office.rtf_tokens import CHARSETS, Tokens, decoder_for, sampled_length
from quinductor_core.documents.formats.office.rtf_words import PASSED_OVER, RTF_CHARACTERS, STARRED, Group
from quinductor_core.documents.formats.signatures import RTF_SIGNATURE, is_rtf
from quinductor_core.documents.notation import UNREADABLE
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import check_length, whole
from quinductor_core.errors import QuinductorError

MAX_RTF_BYTES = 300_000_000
DEEPEST_GROUP = 250

_GOALS = ("fonttbl", "stylesheet", "fldinst", "objclass", "upr")
_STORIES = ("footnote", "shptxt", "dptxbxtext")


class _Interpreter:
    """Follows a file's control words."""

    def __init__(self, data: bytes, source: str) -> None:
        self._tokens, self._source = Tokens(data), source
        self._groups = [Group()]
        self._stories = [(RtfStory(), 0, "")]
        self._code_page, self._usual_font = "cp1252", 0
        self._names: dict[tuple[str, int | None], str] = {}
        self._code_pages: dict[int | None, str] = {}
        self._decoder = cache(decoder_for)
        self._gathered: list[str] = []
        self._to_skip = self._length = 0
        self._half, self._shows_result = "", True

    def items(self) -> Iterator[Content]:
        body, starred, opening = self._stories[0][0], False, False
        for token in self._tokens:
            if isinstance(token, bytes):
                self._bytes(token)
            elif token[0] == "{":
                self._groups.append(copy(self._groups[-1]))
                if len(self._groups) > DEEPEST_GROUP:
                    raise QuinductorError(f"{self._source} is damaged: its groups never close. Get a fresh copy.")
            elif token[0] == "}":
                self._close()
            elif starred and token[0] not in STARRED:
                self._tokens.skip_group()
            else:
                self._word(*token, opening)
            if token != b"":
                starred = token == ("*", None)
                opening = starred or token == ("{", None)
            if body.items:
                yield from body.items
                body.items.clear()
            if len(self._groups) == 1:
                return
        raise QuinductorError(f"{self._source} is damaged: it is cut short. Get a fresh copy.")

    def _bytes(self, text: bytes) -> None:
        text, self._to_skip = text[self._to_skip :], max(0, self._to_skip - len(text))
        font = self._groups[-1].font
        code_page = self._code_pages.get(self._usual_font if font is None else font, self._code_page)
        self._text(self._decoder(code_page).decode(text))

    def _text(self, text: str) -> None:
        group = self._groups[-1]
        if not text:
            return
        check_length(self._length, self._source)
        self._length += 0 if group.look.unseen else len(text)
        if group.goal in ("fonttbl", "stylesheet"):
            key = group.goal, group.font if group.goal == "fonttbl" else group.style
            self._names[key] = (self._names.get(key, "") + text)[:100]
        elif group.goal:
            self._gathered.append(text)
        elif group.math is not None:
            if group.math.tag != "r":
                group.math.set("val", text)
            if not group.look.unseen:
                SubElement(group.math if group.math.tag == "r" else Element(""), "t").text = text
        else:
            font = self._name("fonttbl", self._usual_font if group.font is None else group.font)
            self._stories[-1][0].paragraph.write(text, group.look._replace(font=font))

    def _name(self, table: str, number: int) -> str:
        return self._names.get((table, number), "").partition(";")[0].strip()

    def _word(self, word: str, number: int | None, opening: bool) -> None:
        group, story = self._groups[-1], self._stories[-1][0]
        self._to_skip = 0
        if word == "u":
            text, self._half, self._to_skip = self._half + chr((number or 0) % 0x10000), "", group.substitutes
            if "\ud800" <= text[-1] <= "\udbff":
                self._half = text[-1]
            else:
                self._text(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
        elif word in RTF_CHARACTERS:
            self._text(RTF_CHARACTERS[word])
        elif word in PASSED_OVER or word in ("listtext", "pntext") or (word == "fldrslt" and not self._shows_result):
            if word == "pict" and not group.look.unseen:
                story.paragraph.picture()
            elif word in ("listtext", "pntext"):
                story.paragraph.kind = "list_item"
            elif word == "pn":
                self._groups[-2].listed = True
            self._tokens.skip_group()
        elif word in _GOALS or word == "ud":
            group.goal = "" if word == "ud" else word
            self._gathered = self._gathered if self._groups[-2].goal == word else []
        elif word in _STORIES:
            self._stories.append((RtfStory(), len(self._groups), word))
            group.take("pard", None)
            group.look = group.look._replace(shift="")
        elif opening and (word == "mmath" or (group.math is not None and word.startswith("m"))):
            group.math = Element("oMath") if group.math is None else SubElement(group.math, word[1:])
        elif word in ("par", "\n", "\r", "sect", "cell", "nestcell"):
            if word == "cell" or not (group.drop_cap or "deleted" in group.hiding or group.goal):
                story.end_paragraph(group, self._name("stylesheet", group.style), word == "cell")
            if word == "cell":
                story.end_cell()
        elif word == "row":
            story.end_row()
        elif word in ("trowd", "trhdr"):
            story.header = word == "trhdr"
        else:
            self._setting(word, number)

    def _setting(self, word: str, number: int | None) -> None:
        group = self._groups[-1]
        if word in ("ansicpg", "mac") and number != 0:
            self._code_page = f"cp{number}" if number else "mac_roman"
        elif word == "deff":
            self._usual_font = number or 0
        elif word == "fcharset" and number in CHARSETS:
            self._code_pages[group.font] = CHARSETS[number]
        elif word in ("cs", "ds") and group.goal == "stylesheet":
            self._tokens.skip_group()
        else:
            group.take(word, number)

    def _close(self) -> None:
        (story, depth, kind), group = self._stories[-1], self._groups.pop()
        outer, self._to_skip = self._groups[-1], 0
        if depth > len(self._groups) or len(self._groups) == 1:
            story.end_paragraph(group, self._name("stylesheet", group.style))
            story.end_row()
            if kind:
                self._stories.pop()
                items = as_notes(story.items) if kind == "footnote" else story.items
                self._stories[-1][0].paragraph.asides += () if outer.look.unseen else items
        elif group.math is not None and outer.math is None:
            story.paragraph.formula(equation_text(group.math))
        elif group.goal == "fldinst" and not outer.goal:
            self._shows_result = write_field("".join(self._gathered), story.paragraph, group.look)
        elif group.goal == "objclass" and "".join(self._gathered).startswith("Equation") and not group.look.unseen:
            story.paragraph.formula(UNREADABLE)


class RtfReader(Reader):
    """Reads a file's body, text boxes and notes. Its headers, footers and comments are left out."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document."""
        data, builder = whole(stream, source, MAX_RTF_BYTES), Builder(source)
        if not is_rtf(data[:1000]):
            raise QuinductorError(f"{source} is not an RTF file. Give it the extension of the format that it has.")
        check_length(sampled_length(data), source)
        add_items(_Interpreter(data[data.index(RTF_SIGNATURE) :], source).items(), builder)
        yield builder.document()
