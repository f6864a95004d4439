"""Gathers the paragraphs and rows of an RTF file's body, or of one of its notes or text boxes."""

from quinductor_core.documents.formats.office.content import Content, StyledText, TableRow, is_index_style
from quinductor_core.documents.formats.office.rtf_words import Group


class RtfStory:
    """RTF has no element for a table: a mark ends each cell and each row."""

    def __init__(self) -> None:
        self.items: list[Content] = []
        self.paragraph = StyledText()
        self.header = False
        self._cell: list[Content] = []
        self._cells: list[list[Content]] = []
        self._first = True

    def end_paragraph(self, group: Group, style: str, in_cell: bool = False) -> None:
        """End the paragraph, which has the settings of `group` and a style's name."""
        paragraph, self.paragraph = self.paragraph, StyledText()
        if group.outline is not None and 0 <= group.outline < 9:
            paragraph.kind, paragraph.level = "heading", group.outline + 1
        elif not paragraph.take_style(style) and (group.listed or paragraph.kind == "list_item"):
            paragraph.kind, paragraph.level = "list_item", group.depth + 1
        if is_index_style(style):
            return
        if in_cell or group.in_table:
            self._cell.append(paragraph)
        else:
            self.end_row()
            self.items.append(paragraph)
            self._first = True

    def end_cell(self) -> None:
        """End a cell, whose last paragraph has ended."""
        self._cells.append(self._cell)
        self._cell = []

    def end_row(self) -> None:
        """End a row, if one has begun."""
        if self._cell:
            self.end_cell()
        if self._cells:
            self.items.append(TableRow(self._cells, self.header, self._first))
            self._cells, self._first = [], False
