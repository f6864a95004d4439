"""Markdown, MDX and notebooks."""

import json
import re
from collections.abc import Iterator
from typing import BinaryIO

from quinductor_core.documents.decoding import decode
from quinductor_core.documents.document import Document
from quinductor_core.documents.markup.sizes import Syntax
from quinductor_core.documents.reader import Reader
from quinductor_core.documents.streams import check_length, whole
from quinductor_core.errors import QuinductorError

MAX_CELLS = 1_500_000

_OPAQUE = re.compile(r"\n(?:```(?:[^`]++|`(?!``))*+`*|<(script|style|svg)\b(?:[^<]++|<(?!/\1))*+|\[[^\]\n]++\]: .*)")
_MARKUP = re.compile(r"\]\([^()\n]*+\)|<[^<>]*+>|\n(?: {4}|\t).*|[*_#>|`~\[-]++ ?")
_SYNTAX = Syntax(_OPAQUE, _MARKUP)


def markdown_document(text: str, name: str, jsx: bool = False) -> Document:
    """Read Markdown, or with `jsx` MDX."""
    from quinductor_core.documents.markup.tokens import read_markdown

    _SYNTAX.check_count(text, name, "|", MAX_CELLS, "cells of tables")
    _SYNTAX.check_prose(text, name)
    return read_markdown(text, name, jsx)


class MarkdownReader(Reader):
    """Reads CommonMark and its usual extensions. Offsets point into the markup."""

    jsx = False

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the file as one document."""
        text = decode(whole(stream, source), source)
        check_length(len(text), source, fixed=True)
        yield markdown_document(text, source, self.jsx)


class MdxReader(MarkdownReader):
    """Reads Markdown with components, less its imports, exports and expressions."""

    jsx = True


def _cells(text: str) -> Iterator[str]:
    notebook = json.loads(text)
    for sheet in notebook.get("worksheets", [notebook]):
        for cell in sheet["cells"]:
            written = "".join(cell.get("source", cell.get("input", ""))).rstrip()
            if cell["cell_type"] == "code":
                fence = "`" * max(3, 1 + max(map(len, re.findall("`+", written)), default=0))
                yield f"{fence}\n{written}\n{fence}"
            elif cell["cell_type"] == "heading":
                yield f"{'#' * min(cell['level'], 6)} {written}"
            elif cell["cell_type"] == "markdown":
                # A fence that a cell leaves open ends with the cell.
                yield written + "\n```" * (len(re.findall("^```", written, re.MULTILINE)) % 2)


class NotebookReader(Reader):
    """Reads a Jupyter notebook as one Markdown text, in which code cells are fenced. Outputs are left out."""

    def read(self, stream: BinaryIO, source: str) -> Iterator[Document]:
        """Give the notebook as one document."""
        try:
            text = "\n\n".join(_cells(decode(whole(stream, source), source)))
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise QuinductorError(f"{source} is damaged, or is not a notebook. Save it again from Jupyter.") from None
        check_length(len(text), source, fixed=True)
        yield markdown_document(text, source)
