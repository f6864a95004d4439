"""The errors that a user can cause. Each message names the cause and the remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class QuinductorError(Exception):
    """Bad input or a failure that the user can act on. The command line prints it and exits with 1."""


class UsageError(QuinductorError):
    """A wrong argument or setting. The command line exits with 2."""


class TooLargeError(QuinductorError):
    """Input past one of the stated limits."""


class RuleSyntaxError(QuinductorError):
    """A template or guard that cannot be read."""

    def __init__(self, problem: str, column: int, line: int = 1, file: str = "<text>") -> None:
        super().__init__(problem, column, line, file)
        self.problem, self.column, self.line, self.file = problem, column, line, file

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}, column {self.column}: {self.problem}"


def suggest(name: str, known: Iterable[str]) -> str:
    """Word a remedy for a name that is not among the known ones."""
    choices = sorted(known)
    nearest = get_close_matches(name.lower(), choices, n=1, cutoff=0.5)
    listing = f"Choose from: {', '.join(choices)}."
    return f"Did you mean '{nearest[0]}'? {listing}" if nearest else listing
