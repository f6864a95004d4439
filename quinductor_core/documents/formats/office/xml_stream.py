"""XML that is walked as a tree while it is read, so that a large part takes no more memory than a small one."""

from collections.abc import Iterator
from functools import lru_cache
from typing import IO
from xml.etree.ElementTree import Element, SubElement
from xml.parsers import expat

LARGEST_TREE = 500_000
DEEPEST_ELEMENT = 250

_PIECE_BYTES = 1 << 15

_Event = tuple[str, dict[str, str]] | str | None
"""A start tag with its attributes, text, or an end tag."""


@lru_cache(4096)
def _unprefixed(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_entity(*_: object) -> None:
    raise ValueError("it defines entities of its own")


class _Events:
    """A part's tags and text in order, and how deep the last of them lies."""

    def __init__(self, part: IO[bytes]) -> None:
        self.depth = 0
        self.each = self._each(part)

    def _each(self, part: IO[bytes]) -> Iterator[_Event]:
        waiting: list[_Event] = []
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, attributes: waiting.append((tag, attributes))
        parser.EndElementHandler = lambda _: waiting.append(None)
        parser.CharacterDataHandler = waiting.append
        parser.EntityDeclHandler = _refuse_entity
        size, piece = _PIECE_BYTES, b" "
        while piece:
            parser.Parse(piece := part.read(size), not piece)
            # The parser starts a tag again for each piece that leaves it unfinished.
            size = _PIECE_BYTES if waiting else 2 * size
            for event in waiting:
                if event is None:
                    self.depth -= 1
                elif not isinstance(event, str):
                    self.depth += 1
                yield event
            waiting.clear()


class XmlNode:
    """An element whose content can be gone through once. Tags and attributes are named without their prefix."""

    __slots__ = ("_attributes", "_depth", "_events", "tag")

    def __init__(self, tag: str, attributes: dict[str, str], events: _Events) -> None:
        self.tag, self._attributes, self._events, self._depth = _unprefixed(tag), attributes, events, events.depth
        if self._depth > DEEPEST_ELEMENT:
            raise ValueError("its elements are nested too deeply")

    @property
    def attributes(self) -> dict[str, str]:
        """Its attributes. Of two with one name, such as a slide's id and r:id, the one with a prefix is given."""
        return {_unprefixed(name): self._attributes[name] for name in sorted(self._attributes, key=len)}

    def get(self, name: str, default: str = "") -> str:
        """Give an attribute."""
        for full_name, value in self._attributes.items():
            if _unprefixed(full_name) == name:
                return value
        return default

    def content(self) -> Iterator["XmlNode | str"]:
        """Give its children and its text. Whatever of a child is not asked for is passed over."""
        events, depth = self._events, self._depth
        for event in events.each:
            if events.depth < depth:
                return
            if isinstance(event, str):
                if events.depth == depth:
                    yield event
            elif event and events.depth == depth + 1:
                yield XmlNode(*event, events)

    def __iter__(self) -> Iterator["XmlNode"]:
        events, depth = self._events, self._depth
        for event in events.each:
            if events.depth < depth:
                return
            if events.depth == depth + 1 and isinstance(event, tuple):
                yield XmlNode(*event, events)

    def find_all(self, *tags: str) -> Iterator["XmlNode"]:
        """Give the outermost elements in it that have one of some tags."""
        for child in self:
            yield from [child] if child.tag in tags else child.find_all(*tags)

    def text(self) -> str:
        """Give the text that is directly in it."""
        return "".join([piece for piece in self.content() if isinstance(piece, str)])

    def tree(self) -> Element:
        """Give a small element whole. It loses the text that follows its children."""
        count = 0

        def fill(element: Element, node: XmlNode) -> Element:
            nonlocal count
            for child in node.content():
                if isinstance(child, str):
                    element.text = element.text if len(element) else (element.text or "") + child
                elif (count := count + 1) > LARGEST_TREE:
                    raise ValueError(f"one {self.tag} has more than {LARGEST_TREE:,} elements")
                else:
                    fill(SubElement(element, child.tag, child.attributes), child)
            return element

        return fill(Element(self.tag, self.attributes), self)


def root_node(part: IO[bytes]) -> XmlNode:
    """Start to read XML."""
    events = _Events(part)
    return next(XmlNode(*event, events) for event in events.each if isinstance(event, tuple))
