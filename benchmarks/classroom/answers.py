"""Reads a labeller's answer file, and checks it against its sheet's key."""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from quinductor_core.documents.decoding import read_text

from .data import BenchmarkError
from .labels import BAD_OPTIONS, CAUSES, GOOD_OPTIONS, LABELS, Subject, Verdict
from .sheets import KeyEntry

CONTROLS_PER_SLIP = 10
_LABEL_WORDS = {word: label for label, name in LABELS.items() for word in (label.lower(), name)}
# An id may follow a list's bullet or number, or a table's bar.
_LINE = re.compile(r"[\W\d_]*([a-z]\d+)(?![a-z\d])(.*)")
_MARK = re.compile(r"(?<![a-z])mc ?([-+‐‑–—−])")


def _verdict(rest: str, has_options: bool) -> Verdict | str:
    """Read what follows an id, or say what is wrong with it. Remarks after it are ignored."""
    first, *words = re.findall(r"[a-z]+", _MARK.sub(" ", rest)) or [""]
    if first not in _LABEL_WORDS or (words and words[0] in _LABEL_WORDS and len(words[0]) == 1):
        return f"need one label of {', '.join(LABELS)}"
    label, cause, mark = _LABEL_WORDS[first], "", ""
    if label in "EX" and not (cause := next((word for word in words if word in CAUSES), "")):
        return f"need a cause of {', '.join(CAUSES)}"
    if has_options:
        if not (found := _MARK.search(rest)):
            return f"have options, and need {GOOD_OPTIONS} or {BAD_OPTIONS}"
        mark = GOOD_OPTIONS if found[1] == "+" else BAD_OPTIONS
    return Verdict(label, cause, mark)


def parse_answers(text: str, key: Mapping[str, KeyEntry]) -> dict[str, Verdict]:
    """Give the verdict on every id of the key, or name all the faults. A line that starts with no id is ignored."""
    verdicts: dict[str, Verdict] = {}
    faults: dict[str, list[str]] = defaultdict(list)
    seen = set()
    for found in filter(None, map(_LINE.match, text.lower().splitlines())):
        name, rest = found.groups()
        seen.add(name)
        verdict = _verdict(rest, key[name].has_options) if name in key else "are not on the sheet"
        if isinstance(verdict, str):
            faults[verdict].append(name)
        elif verdicts.setdefault(name, verdict) != verdict:
            faults["have two lines that differ"].append(name)
    if missing := [name for name in key if name not in seen]:
        faults["have no line"] = missing
    if faults:
        listed = " ".join(f"These ids {fault}: {', '.join(names)}." for fault, names in faults.items())
        raise BenchmarkError(f"{listed} Have the labeller mend the file.")
    return verdicts


def accept(path: Path, key: Mapping[str, KeyEntry]) -> tuple[list[tuple[Subject, Verdict]], str]:
    """Give the verdicts on the real items and a word on the controls, unless too many of those were let through."""
    verdicts = parse_answers(read_text(path), key)
    controls = [verdicts[name].label for name, entry in key.items() if entry.subject is None]
    outcome = f"{controls.count('X')} of {len(controls)} controls discarded"
    if len(controls) - controls.count("X") > len(controls) // CONTROLS_PER_SLIP:
        # Which ones is not said, so that the file cannot be patched.
        raise BenchmarkError(f"Only {outcome}. Delete {path.name}, and give the sheet to a fresh labeller.")
    return [(entry.subject, verdicts[name]) for name, entry in key.items() if entry.subject], outcome
