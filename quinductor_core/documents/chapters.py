"""Tells lines such as "Chapter 2" from lines such as "Page 2"."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from quinductor_core.documents.conventions import Cues, cue_pattern
from quinductor_core.trees.spans import Span

_COUNTED = re.compile(
    r"(?<![^\r\n\f])[ \t]*+([^\W\d]{1,16}+\.? ?|§ ?)(\d{1,3})( ?[^\W\d]{0,2}[.:]?)[ \t]*+(?![^\r\n\f])"
)
_FOLLOWING = re.compile(r"[^\S\f]*+(.?)", re.DOTALL)


def chapter_lines(text: str, cues: Cues) -> Iterator[Span]:
    """Find the lines of one word and a number that count up, and that each open a stretch of text.

    A page's number gives itself away: it ends its page or the text, or a sentence runs on after it.
    """
    series: defaultdict[tuple[str, str], list[re.Match[str]]] = defaultdict(list)
    for line in _COUNTED.finditer(text):
        series[line[1].strip(". "), line[3].strip()].append(line)
    for words, lines in series.items():
        after = [found[1] for line in lines if (found := _FOLLOWING.match(text, line.end()))]
        repeats = any(one[2] == other[2] for one, other in pairwise(lines))
        is_page = any(cue_pattern(cues.pages).fullmatch(word) for word in words)
        if not (is_page or repeats or any(not first.strip() or first.islower() for first in after)):
            yield from ((line.start(1), line.end(3)) for line in lines if len(lines) > 1 or line.start() < 3)
