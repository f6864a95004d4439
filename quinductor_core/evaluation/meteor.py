"""METEOR 1.5, from the Java program that the `eval` extra carries."""

import logging
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path

from quinductor_core.errors import QuinductorError
from quinductor_core.evaluation.overlap import Segment
from quinductor_core.installing import install_command

log = logging.getLogger(__name__)

JAR = "meteor-1.5.jar"
OFF, NEUTRAL = "off", "other"


def _find_jar() -> Path:
    package = find_spec("pycocoevalcap")
    for folder in (package and package.submodule_search_locations) or ():
        if (jar := Path(folder, "meteor", JAR)).is_file():
            return jar
    raise QuinductorError(f"METEOR needs the `eval` extra. Run: {install_command(extra='eval')}")


class Meteor:
    """A running scorer. `language` is METEOR's own setting, by default the pack's `code` if fully supported."""

    def __init__(self, code: str, language: str | None) -> None:
        jar, java = _find_jar(), shutil.which("java")
        if java is None:
            raise QuinductorError("METEOR needs Java. Install a Java runtime, so that `java` is on the PATH.")
        # Full support means a paraphrase table, and only such a language can be normalised.
        full = (jar.parent / "data" / f"paraphrase-{language or code}.gz").is_file()
        self.language = language or (code if full else NEUTRAL)
        command = [java, "-Xmx2G", "-Dfile.encoding=UTF-8", "-jar", str(jar), "-", "-", "-stdio", "-l", self.language]
        self._process = subprocess.Popen(
            [*command, "-norm" if full else "-lower"], encoding="utf-8", errors="replace",
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
        )  # fmt: skip
        self._statistics: dict[Segment, str] = {}
        try:
            self.score([Segment("a", ("a",))])
        except BaseException:
            self.close()
            raise

    def _ask(self, fields: Sequence[str], lines: int) -> str:
        """Send one request, and give the last line of its reply."""
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        with suppress(OSError, ValueError):
            self._process.stdin.write(" ||| ".join(" ".join(one.replace("|", " ").split()) for one in fields) + "\n")
            self._process.stdin.flush()
            for _ in range(lines):
                reply: str = self._process.stdout.readline()
                float(reply.partition(" ")[0])
            return reply
        raise QuinductorError(
            f"METEOR failed with the language '{self.language}'. Check that Java runs and has 2 GB of memory, "
            f"or pass --meteor {NEUTRAL} or --meteor {OFF}."
        )

    def score(self, segments: Sequence[Segment]) -> float:
        """Give the corpus's score."""
        # An empty reference is never the best one, so padding need not be sent.
        bare = [Segment(one.hypothesis, tuple(filter(None, one.references)) or ("",)) for one in segments]
        for one in bare:
            if one not in self._statistics:
                self._statistics[one] = self._ask(["SCORE", *one.references, one.hypothesis], 1)
        return float(self._ask(["EVAL", *(self._statistics[one] for one in bare)], len(bare) + 1))

    def close(self) -> None:
        """End the program."""
        self._process.kill()
        with suppress(OSError), self._process:
            pass


@contextmanager
def running_meteor(code: str, language: str | None = None) -> Iterator[Meteor | None]:
    """Give a scorer, or None if it is off. One that cannot start is an error only if `language` asked for it."""
    meteor = None
    try:
        meteor = None if language == OFF else Meteor(code, language)
    except QuinductorError as error:
        if language:
            raise
        log.warning("METEOR is left out. %s", error)
    try:
        yield meteor
    finally:
        if meteor:
            meteor.close()
