"""A pack's `options/stock.npz`: short phrases from open data, for when a document has too few of its own."""

import json
from collections.abc import Sequence
from dataclasses import fields
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile
from zlib import error as BadZlibData  # noqa: N812 - it is a class

import numpy as np
from numpy.typing import NDArray

from quinductor_core.analysis.vectors import Vector
from quinductor_core.errors import QuinductorError
from quinductor_core.items.distractors.forms import Forms
from quinductor_core.items.distractors.rules import FOLDER
from quinductor_core.items.distractors.shapes import Shape
from quinductor_core.items.distractors.space import Space, unit
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.storage.atomic_write import atomic_write

FILE, FORMAT = "stock.npz", 2
# Vectors are stored in 4 bits, from -7.5 to 7.5 of these shares of their deviation.
STEP, MIDDLE = 0.4, 7.5
REMEDY = "Make it again with `quinductor pack build --options`, or reinstall the pack."


def _written_out(cells: list[str], words: dict[str, str]) -> Forms:
    """Read the forms of format 1."""
    return Forms.of({key: dict(zip(cells, own.split("|"), strict=False)) for key, own in words.items()})


class Stock(NamedTuple):
    """Terms, and the forms in which they were seen.

    A term has a `key`, which is its lemmas, a row of `vectors`, and a `prior` for how good an option it tends to be.
    A form has a text, and the numbers of its term and its shape.
    `listed` has the forms of the words in the pack's lists.
    """

    space: Space
    keys: Sequence[str]
    vectors: Vector
    priors: Vector
    shapes: Sequence[Shape]
    texts: Sequence[str]
    term_of: NDArray[np.intp]
    shape_of: NDArray[np.intp]
    listed: Forms

    def write(self, path: Path) -> None:
        """Write it, the same byte for byte each time."""
        axes = np.asarray(self.space.axes)
        steps, scales = self.vectors.std(0) * STEP + 1e-9, np.abs(axes).max(0) / 127 + 1e-12
        low, high = np.split((self.vectors / steps + MIDDLE).round().clip(0, 15).astype(np.uint8), 2, axis=1)
        terms: list[list[str]] = [[key] for key in self.keys]
        for text, term, last in zip(self.texts, self.term_of, ["", *self.texts], strict=False):
            terms[term].append("" if text == last and len(terms[term]) > 1 else text)
        table = {"format": FORMAT, "classes": self.space.classes, "shapes": self.shapes, "terms": terms}
        table["forms"] = {field.name: getattr(self.listed, field.name) for field in fields(self.listed)}
        table["solid"] = None if self.space.solid is None else [round(one, 3) for one in self.space.solid.tolist()]
        path.parent.mkdir(exist_ok=True)
        written = json.dumps(table, ensure_ascii=False, separators=(",", ":")).encode()
        with atomic_write(path) as partial, partial.open("wb") as file:
            np.savez_compressed(
                file, table=np.frombuffer(written, np.uint8),
                mean=self.space.mean.astype(np.float16), axes=(axes / scales).round().astype(np.int8),
                scales=scales.astype(np.float32), codes=low | high << 4, steps=steps.astype(np.float32),
                priors=(self.priors * 100).round().astype(np.int8), shape_of=self.shape_of.astype(np.uint16),
            )  # fmt: skip

    @classmethod
    def read(cls, path: Path) -> "Stock":
        """Read a file."""
        try:
            with path.open("rb") as file, np.load(file) as arrays:
                table = json.loads(arrays["table"].tobytes())
                if table["format"] > FORMAT:
                    newest = f"this release reads up to {FORMAT}"
                    raise QuinductorError(f"{path} has format {table['format']}, and {newest}. Upgrade Quinductor.")
                codes, texts = arrays["codes"], [""]
                for term in table["terms"]:
                    for text in term[1:]:
                        texts.append(text or texts[-1])
                return cls(
                    Space(
                        arrays["mean"].astype(np.float32),
                        arrays["axes"] * arrays["scales"],
                        table["classes"],
                        table["solid"] and np.array(table["solid"], np.float32),
                    ),
                    [term[0] for term in table["terms"]],
                    unit((np.concatenate([codes & 15, codes >> 4], 1, dtype=np.float32) - MIDDLE) * arrays["steps"]),
                    arrays["priors"] / np.float32(100),
                    list(map(Shape._make, table["shapes"])),
                    texts[1:],
                    np.repeat(np.arange(len(codes)), [len(term) - 1 for term in table["terms"]]),
                    arrays["shape_of"].astype(np.intp),
                    Forms(**table["forms"]) if table["format"] > 1 else _written_out(table["cells"], table["listed"]),
                )
        except (OSError, EOFError, KeyError, TypeError, ValueError, BadZipFile, BadZlibData) as error:
            raise QuinductorError(f"{path} is not a stock of options. {REMEDY}") from error


def path_of(pack: LanguagePack) -> Path:
    """Give the place of a pack's stock."""
    return pack.folder / FOLDER / FILE


@lru_cache(maxsize=4)
def stock_of(pack: LanguagePack) -> Stock | None:
    """Give a pack's stock, if it has one."""
    return Stock.read(path) if (path := path_of(pack)).is_file() else None
