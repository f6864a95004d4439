"""What cleaning needs to know of a language."""

import re
from functools import cache
from typing import NamedTuple

from quinductor_core.storage.schemas import Strict


class Cues(Strict):
    """The words that give away a part of a document. Each is a regular expression, and case is ignored."""

    exercise_headings: tuple[re.Pattern[str], ...] = ()
    numbered_exercises: tuple[re.Pattern[str], ...] = ()
    instructions: tuple[re.Pattern[str], ...] = ()
    mistakes: tuple[re.Pattern[str], ...] = ()
    questions: tuple[re.Pattern[str], ...] = ()
    pages: tuple[re.Pattern[str], ...] = ()
    before_brackets: tuple[re.Pattern[str], ...] = ()


class Conventions(NamedTuple):
    """What a language writes between words, whether "9." may be an ordinal, and its cues."""

    separator: str = " "
    ordinal_stops: bool = False
    cues: Cues = Cues()


@cache
def cue_pattern(cues: tuple[re.Pattern[str], ...], frame: str = "{}") -> re.Pattern[str]:
    """Make one pattern of some cues, which stand for {} in the frame. Without cues it matches nothing."""
    return re.compile(frame.replace("{}", f"(?:{'|'.join(cue.pattern for cue in cues) or '(?!)'})"), re.IGNORECASE)
