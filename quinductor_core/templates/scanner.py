"""What the two languages' readers share: a cursor over one line, and relation chains.

They are written by hand because models run to thousands of lines, which are read at every start.
"""

import json
import re
from typing import NamedTuple, NoReturn

from quinductor_core.errors import RuleSyntaxError

_SPACE = re.compile(r"\s*")
_STEP = re.compile(r"([a-z]+(?::[^\W\d]+)*)(?:#(\d{1,9}))?")
_QUOTED = re.compile(r'"(?:[^"\\]|\\["\\])+"')
NAME = re.compile(r"\w+(?:[-.]\w+)*")


class Step(NamedTuple):
    """One edge down the tree. Steps with the same number stand for the same node."""

    relation: str
    number: int | None = None

    def __str__(self) -> str:
        return self.relation if self.number is None else f"{self.relation}#{self.number}"


Chain = tuple[Step, ...]


def print_chain(root: str, chain: Chain) -> str:
    """Print a chain after the letter of its root."""
    return ".".join([root, *map(str, chain)])


def print_word(word: str, bare: re.Pattern[str]) -> str:
    """Print a word, in quotes unless it can be read back without."""
    return word if bare.fullmatch(word) else json.dumps(word, ensure_ascii=False)


class Scanner:
    """A position in one line."""

    def __init__(self, line: str, at: int = 0) -> None:
        self.line, self.at = line, at

    def fail(self, problem: str, at: int | None = None) -> NoReturn:
        """Raise a syntax error at a position, by default the current one."""
        raise RuleSyntaxError(problem, (self.at if at is None else at) + 1)

    def expected(self, what: str) -> NoReturn:
        """Raise a syntax error that says what should have come next."""
        rest = self.line[self.at :].split(maxsplit=1)
        self.fail(f"expected {what}, found {repr(rest[0][:20]) if rest else 'the end of the line'}")

    def skip_space(self) -> bool:
        """Move past any space, and tell whether the line goes on."""
        self.at = _SPACE.match(self.line, self.at).end()  # type: ignore[union-attr]
        return self.at < len(self.line)

    def take(self, literal: str) -> bool:
        """Move past a literal if it comes next."""
        found = self.line.startswith(literal, self.at)
        self.at += found * len(literal)
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past a pattern if it comes next."""
        found = pattern.match(self.line, self.at)
        if found:
            self.at = found.end()
        return found

    def require(self, pattern: re.Pattern[str], what: str) -> re.Match[str]:
        """Move past a pattern that must come next."""
        return self.match(pattern) or self.expected(what)

    def word(self, bare: re.Pattern[str], what: str) -> str:
        """Read a word, bare or in double quotes."""
        quoted = self.match(_QUOTED)
        return re.sub(r"\\(.)", r"\1", quoted[0][1:-1]) if quoted else self.require(bare, what)[0]

    def step(self) -> Step:
        """Read a relation and its number."""
        found = self.require(_STEP, "a relation such as nsubj or obl:agent")
        if self.line.startswith("#", self.at):
            self.at += 1
            self.expected("a number after #")
        return Step(found[1], int(found[2]) if found[2] else None)

    def steps(self) -> Chain:
        """Read any number of steps, each after a dot."""
        chain = []
        while self.take("."):
            chain.append(self.step())
        return tuple(chain)
