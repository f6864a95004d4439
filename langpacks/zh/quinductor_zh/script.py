"""Simplified and traditional characters. The pack reads both as simplified, and prints the text's own."""

import re
from functools import cache
from typing import Any

from quinductor_core import QuinductorError

# A simplified text has hardly any character that the conversion changes, and a traditional one has about a third.
TRADITIONAL_SHARE = 0.03
HAN = re.compile("[\u3400-\u9fff]+")
# Taiwan writes the particle 着 as 著, which in both scripts is also "to write" and "marked".
_PARTICLE = re.compile("(?<![显名原编巨土卓所论专撰昭译遗合])著(?![名作称书有述者录])")
_VARIANTS = str.maketrans("牠妳祂", "它你他")


@cache
def _converter() -> Any:
    try:
        import opencc
    except ImportError:
        raise QuinductorError("Chinese needs opencc. Run: pip install opencc") from None
    return opencc.OpenCC("t2s")


def _converted(run: re.Match[str]) -> str:
    plain = str(_converter().convert(run[0]))
    return plain if len(plain) == len(run[0]) else run[0]


def simplified(text: str) -> str:
    """Give a text in simplified characters, each in its old place."""
    return _PARTICLE.sub("着", HAN.sub(_converted, text)).translate(_VARIANTS)


def is_traditional(text: str) -> bool:
    """Tell whether a text is in traditional characters."""
    own = "".join(HAN.findall(text))
    return sum(old != new for old, new in zip(own, simplified(own), strict=True)) > TRADITIONAL_SHARE * len(own)
