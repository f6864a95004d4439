"""The median-by-mode histograms of the multilingual paper's Figure 11, as one SVG picture."""

from collections.abc import Iterator
from html import escape

from quinductor_core.evaluation.agreement import Agreement, CriterionSummary
from quinductor_core.evaluation.ratings import CRITERIA, SCALE

CELL, MARGIN, HEADING, COLUMNS = 30, 48, 34, 3
GRID_HEIGHT = CELL * len(SCALE)


def _text(x: float, y: float, text: object, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{escape(str(text))}</text>'


def _panel(key: str, summary: CriterionSummary, medians: list[float]) -> Iterator[str]:
    """Draw one grid, with its top left corner at the origin."""
    counts = {(cell["median"], cell["worst_mode"]): cell["items"] for cell in summary["histogram"]}
    total, middle = sum(counts.values()), CELL * len(medians) / 2
    yield _text(middle, -8, f"{key} {CRITERIA[key].label}")
    for column, median in enumerate(medians):
        for row, mode in enumerate(reversed(SCALE)):
            count, x, y = counts.get((median, mode), 0), column * CELL, row * CELL
            shade = 0.1 + 0.9 * count / total if count else 0
            paint = f'fill="#14508c" fill-opacity="{shade:.2f}" stroke="#ccc"'
            yield f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" {paint}/>'
            if count:
                ink = "#fff" if shade > 0.6 else "#000"
                yield _text(x + CELL / 2, y + CELL / 2 + 4, count, f'class="count" fill="{ink}"')
        yield _text((column + 0.5) * CELL, GRID_HEIGHT + 14, f"{median:g}")
    for row, mode in enumerate(reversed(SCALE)):
        yield _text(-8, (row + 0.5) * CELL + 4, mode)
    x, y = medians.index(summary["best"]) * CELL, (SCALE[-1] - summary["best"]) * CELL
    yield f'<rect x="{x}" y="{y}" width="{CELL}" height="{CELL}" fill="none" stroke="#d9730d" stroke-width="2"/>'
    yield _text(middle, GRID_HEIGHT + 29, "median", 'fill="#555"')
    yield _text(-GRID_HEIGHT / 2, -20, "worst mode", 'fill="#555" transform="rotate(-90)"')


def draw_histograms(agreement: Agreement) -> str:
    """Draw a block of grids for each kind of item. Half-point medians get columns only if they occur."""
    kinds = agreement["kinds"]
    seen = {cell["median"] for kind in kinds.values() for one in kind["criteria"].values() for cell in one["histogram"]}
    medians = sorted({*map(float, SCALE), *seen})
    across, down = max(CELL * len(medians), 150) + MARGIN, GRID_HEIGHT + 64
    parts, top = [], 0
    for name, kind in kinds.items():
        heading = f"{name}: {kind['items']} items. The framed cell is the best."
        parts.append(_text(12, top + 22, heading, 'text-anchor="start" font-size="14" font-weight="bold"'))
        for place, (key, summary) in enumerate(kind["criteria"].items()):
            x, y = MARGIN + place % COLUMNS * across, top + HEADING + 22 + place // COLUMNS * down
            parts += [f'<g transform="translate({x} {y})">', *_panel(key, summary, medians), "</g>"]
        top += HEADING + -(-len(kind["criteria"]) // COLUMNS) * down
    width = COLUMNS * across + 16
    size = f'width="{width}" height="{top}" viewBox="0 0 {width} {top}"'
    opening = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11" text-anchor="middle">'
    )
    title = "<title>Items by the median and the worst mode of their scores</title>"
    return "\n".join([opening, title, '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])
