"""What cleaning needs to know of a language."""

import re
from functools import cache
from typing import NamedTuple

from quinductor_core.errors import QuinductorError
from quinductor_core.storage.schemas import Strict


class Cues(Strict):
    """The words that give away a part of a document. Each is a regular expression, and case is ignored."""

    exercise_headings: tuple[str, ...] = ()
    numbered_exercises: tuple[str, ...] = ()
    instructions: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()
    questions: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()
    before_brackets: tuple[str, ...] = ()


@cache
def check_cues(cues: Cues, language: str) -> None:
    """Refuse a cue that is no regular expression. That waits until a pack is used, as every start reads all packs."""
    for name, own in cues:
        for cue in own:
            try:
                re.compile(cue)
            except re.error as error:
                problem = f"cues.{name}: '{cue}' is not a regular expression: {error.msg}"
                raise QuinductorError(f"In the manifest.toml of the '{language}' pack, {problem}.") from None


class Conventions(NamedTuple):
    """What a language writes between words, whether "9." may be an ordinal, and its cues."""

    separator: str = " "
    ordinal_stops: bool = False
    cues: Cues = Cues()


@cache
def cue_pattern(cues: tuple[str, ...], frame: str = "{}") -> re.Pattern[str]:
    """Make one pattern of some cues, which stand for {} in the frame. Without cues it matches nothing."""
    return re.compile(frame.replace("{}", f"(?:{'|'.join(cues) or '(?!)'})"), re.IGNORECASE)
