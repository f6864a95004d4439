"""Reads the guard language."""

import re
from functools import lru_cache

from quinductor_core.errors import RuleSyntaxError
from quinductor_core.templates.conditions import BARE_VALUE, OPERATORS, Condition
from quinductor_core.templates.scanner import NAME, Scanner

_ROOT = re.compile(r"n(?![a-z])")
_COUNT = re.compile(r"[1-9]\d{0,8}")
_OPERATOR = re.compile(r"[a-z_]+")
# A comma may stand inside a value (Derivation=Ja,Tar), unless the next condition follows it.
_FEATURE = re.compile(r"\w+(?:\[\w+\])?=\w+(?:,(?!n\.)\w+)*")
_CONDITION = re.compile(r'(?:"(?:[^"\\]|\\.)*"|(?!->|,\s|,n\.).)*')


def _values(scanner: Scanner, attribute: str) -> tuple[str, ...]:
    values: list[str] = []
    scanner.skip_space()
    while not values or scanner.take("|"):
        if attribute == "morph":
            values.append(scanner.require(_FEATURE, "a feature such as Tense=Past")[0])
        else:
            values.append(scanner.word(BARE_VALUE, "a value"))
    return tuple(values)


@lru_cache(maxsize=16384)
def _condition(text: str) -> Condition:
    scanner = Scanner(text)
    scanner.require(_ROOT, "a clause that starts with n")
    chain, attribute, count = scanner.steps(), "", 1
    if chain and str(chain[-1]) in OPERATORS:
        chain, attribute = chain[:-1], chain[-1].relation
    elif not chain:
        scanner.expected("a relation or a property after n")
    elif scanner.take("/"):
        count = int(scanner.require(_COUNT, "a count of 1 or more")[0])
    scanner.skip_space()
    allowed = OPERATORS.get(attribute, ("exists", "not_exists"))
    start, operator = scanner.at, scanner.match(_OPERATOR)
    if not operator or operator[0] not in allowed:
        scanner.at = start
        properties = "" if attribute else f" (or a property before it: {', '.join(OPERATORS)})"
        scanner.expected(" or ".join(allowed) + properties)
    values = _values(scanner, attribute) if attribute else ()
    for pattern in values if operator[0].endswith("matches") else ():
        try:
            re.compile(pattern)
        except re.error as error:
            scanner.fail(f"'{pattern}' is not a regular expression: {error.msg}", operator.end() + 1)
    if scanner.skip_space():
        scanner.expected("a comma or ->")
    return Condition(chain, operator[0], attribute, values, count)


def parse_guard(line: str) -> tuple[tuple[Condition, ...], tuple[str, ...]]:
    """Read `clause, clause -> name,name`."""
    scanner = Scanner(line)
    conditions: list[Condition] = []
    while not conditions or scanner.take(","):
        scanner.skip_space()
        found = scanner.require(_CONDITION, "a clause")
        try:
            conditions.append(_condition(found[0].rstrip()))
        except RuleSyntaxError as error:
            scanner.fail(error.problem, found.start() + error.column - 1)
    if not scanner.take("->"):
        scanner.expected("-> and a template's name")
    names: list[str] = []
    while not names or scanner.take(","):
        scanner.skip_space()
        names.append(scanner.require(NAME, "a template's name")[0])
        scanner.skip_space()
    if scanner.skip_space():
        scanner.expected("a comma or the end of the line")
    return tuple(conditions), tuple(names)
