"""What a PDF page draws besides text: rules, pictures and coloured areas."""

from collections.abc import Iterator
from ctypes import c_float, c_int, c_uint
from dataclasses import dataclass, field
from typing import Any, NamedTuple

THICKEST_RULE = 2.5
SMALLEST_FIGURE = 30
MOST_SEGMENTS = 400
MOST_RULES = 5000
DEEPEST_FORM = 8
NEARLY_WHITE = 250


class Box(NamedTuple):
    """A rectangle, in points from the page's lower left corner."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def area(self) -> float:
        """Its size."""
        return (self.right - self.left) * (self.top - self.bottom)

    def holds(self, x: float, y: float) -> bool:
        """Tell whether a point is inside."""
        return self.left <= x <= self.right and self.bottom <= y <= self.top

    def turned(self, quarter: int) -> "Box":
        """Give the box as it lies when the page is turned so that text at `quarter` right angles runs rightwards."""
        left, bottom, right, top = self
        for _ in range(quarter):
            left, bottom, right, top = bottom, -right, top, -left
        return Box(left, bottom, right, top)


@dataclass(slots=True)
class Drawing:
    """A page's thin `rules`, its `images`, its large `shapes`, and the `shades` on which white text would show."""

    rules: list[Box] = field(default_factory=list)
    images: list[Box] = field(default_factory=list)
    shapes: list[Box] = field(default_factory=list)
    shades: list[Box] = field(default_factory=list)

    def turned(self, quarter: int) -> "Drawing":
        """Turn every box, and keep the rules that then run along the text."""
        kinds = (self.rules, self.images, self.shapes, self.shades)
        rules, *rest = ([box.turned(quarter) for box in boxes] for boxes in kinds)
        along = [rule for rule in rules if rule.right - rule.left > rule.top - rule.bottom]
        # On a map, lines cross the text and mean nothing by it.
        return Drawing(along if len(along) <= MOST_RULES else [], *rest)


def is_unseen(thing: Any) -> bool:
    """Tell whether an object is filled with white or with nothing."""
    from pypdfium2 import raw

    *colours, opacity = parts = [c_uint() for _ in range(4)]
    known = raw.FPDFPageObj_GetFillColor(thing, *parts)
    return bool(known) and (not opacity.value or all(colour.value >= NEARLY_WHITE for colour in colours))


def _objects(holder: Any, placing: Any, depth: int = 0) -> Iterator[tuple[int, Any, Any]]:
    """Give each object that is no text, with its type and the matrix that places it on the page."""
    from pypdfium2 import raw

    get = raw.FPDFFormObj_GetObject if depth else raw.FPDFPage_GetObject
    for number in range((raw.FPDFFormObj_CountObjects if depth else raw.FPDFPage_CountObjects)(holder)):
        kind = raw.FPDFPageObj_GetType(thing := get(holder, number))
        if kind == raw.FPDF_PAGEOBJ_FORM and depth < DEEPEST_FORM:
            yield from _objects(thing, _own_matrix(thing).multiply(placing), depth + 1)
        elif kind != raw.FPDF_PAGEOBJ_TEXT:
            yield kind, thing, placing


def _own_matrix(thing: Any) -> Any:
    from pypdfium2 import PdfMatrix, raw

    raw.FPDFPageObj_GetMatrix(thing, matrix := raw.FS_MATRIX())
    return PdfMatrix.from_raw(matrix)


def _outlines(path: Any, placing: Any) -> Iterator[Box]:
    """Give the box of each of a path's strokes. One path may hold all the rules of a page."""
    from pypdfium2 import raw

    matrix, x, y = _own_matrix(path).multiply(placing), c_float(), c_float()
    strokes: list[list[tuple[float, float]]] = []
    for number in range(raw.FPDFPath_CountSegments(path)):
        raw.FPDFPathSegment_GetPoint(segment := raw.FPDFPath_GetPathSegment(path, number), x, y)
        if not strokes or raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_MOVETO:
            strokes.append([])
        strokes[-1].append(matrix.on_point(x.value, y.value))
    for stroke in strokes:
        xs, ys = zip(*stroke, strict=True)
        yield Box(min(xs), min(ys), max(xs), max(ys))


def _strike_outs(page: Any) -> Iterator[Box]:
    """Give a rule for each stretch that a reviewer has struck out in a PDF viewer."""
    from pypdfium2 import raw

    for number in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        remark = raw.FPDFPage_GetAnnot(page.raw, number)
        if raw.FPDFAnnot_GetSubtype(remark) == raw.FPDF_ANNOT_STRIKEOUT:
            for place in range(raw.FPDFAnnot_CountAttachmentPoints(remark)):
                raw.FPDFAnnot_GetAttachmentPoints(remark, place, corners := raw.FS_QUADPOINTSF())
                xs = corners.x1, corners.x2, corners.x3, corners.x4
                middle = (corners.y1 + corners.y2 + corners.y3 + corners.y4) / 4
                yield Box(min(xs), middle, max(xs), middle)
        raw.FPDFPage_CloseAnnot(remark)


def drawing_of(page: Any) -> Drawing:
    """Gather what a page draws."""
    from pypdfium2 import PdfMatrix, raw

    drawing = Drawing(rules=list(_strike_outs(page)))
    sides, filled, stroked = [c_float() for _ in range(4)], c_int(), c_int()
    for kind, thing, placing in _objects(page.raw, PdfMatrix()):
        raw.FPDFPageObj_GetBounds(thing, *sides)
        boxes = [Box(*placing.on_rect(*(side.value for side in sides)))]
        is_path = kind == raw.FPDF_PAGEOBJ_PATH
        if is_path:
            raw.FPDFPath_GetDrawMode(thing, filled, stroked)
            filled.value = filled.value and not is_unseen(thing)
            if not (filled.value or stroked.value):
                continue
            if raw.FPDFPath_CountSegments(thing) <= MOST_SEGMENTS:
                boxes = list(_outlines(thing, placing))
        for box in boxes:
            thickness = min(box.right - box.left, box.top - box.bottom)
            if thickness <= THICKEST_RULE:
                drawing.rules.append(box)
                continue
            if filled.value or not is_path:
                drawing.shades.append(box)
            if kind == raw.FPDF_PAGEOBJ_IMAGE:
                drawing.images.append(box)
            elif thickness >= SMALLEST_FIGURE:
                drawing.shapes.append(box)
    return drawing
