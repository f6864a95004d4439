"""A document: a source's text, and the prose in it."""

from dataclasses import KW_ONLY, dataclass, field

from quinductor_core.documents.blocks import Block
from quinductor_core.documents.rewriting import Rewritten

WRAP = "\x1f"
"""In prose taken from markup, a line break that is known not to end its paragraph."""


@dataclass(frozen=True)
class Document:
    """A text to ask about. The offsets of its pairs point into `text`, and `source` is copied into each.

    If it is `paged`, form feeds separate its pages, and each pair gives its page. `blocks` are its structure, in
    order. Without them, the structure is worked out from the plain text. If `part` is a start and an end in `text`,
    only the paragraphs that begin there are asked about.
    """

    text: str
    source: str | None = None
    _: KW_ONLY
    paged: bool = False
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    part: tuple[int, int] | None = None


@dataclass(frozen=True)
class MarkedUp(Document):
    """A document whose text is markup."""

    prose: Rewritten = field(kw_only=True, repr=False)


def prose_of(document: Document) -> Rewritten:
    """Give a document's text without its markup."""
    return document.prose if isinstance(document, MarkedUp) else Rewritten(document.text)
