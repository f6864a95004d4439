"""Reads the template language."""

import re
from functools import lru_cache
from typing import NamedTuple

from quinductor_core.errors import RuleSyntaxError
from quinductor_core.templates.expressions import (
    AFTER,
    BARE_CONSTANT,
    BEFORE,
    ZONES,
    Constant,
    Expression,
    Negative,
    Node,
    Subtree,
    Zone,
)
from quinductor_core.templates.scanner import NAME, Chain, Scanner, Step

_HEADING = re.compile(rf"\s*({NAME.pattern})(?: \((\d{{1,9}})\))?:\s")
_ROOT = re.compile(r"[rw](?:#\d+)?(?![a-z])")
_BRACKETED = re.compile(r"\[[^\]]*\]?|<[^>]*>?")
_ZONE = re.compile(rf"({'|'.join((*ZONES, BEFORE, AFTER))})(?:~({NAME.pattern}))?\}}")
_FINAL_MARK = re.compile(r"\?\s*(?==>)")


class ParsedTemplate(NamedTuple):
    """One line's parts."""

    question: tuple[Expression, ...]
    answer: tuple[Expression, ...]
    name: str
    support: int


def _chain(scanner: Scanner) -> Chain:
    scanner.skip_space()
    scanner.require(_ROOT, "the root, r")
    return scanner.steps()


def _node(scanner: Scanner) -> Node:
    chain = _chain(scanner)
    inflection = scanner.require(NAME, "an inflection's name")[0] if scanner.take("~") else ""
    scanner.skip_space()
    if not scanner.take("]"):
        scanner.expected("] (negatives need <...>)" if scanner.line.startswith("-", scanner.at) else "]")
    if chain[-1:] in ((Step("lemma"),), (Step("text"),)):
        return Node(chain[:-1], chain[-1].relation == "lemma", inflection)
    return Node(chain, inflection=inflection)


def _subtree(scanner: Scanner) -> Subtree:
    chain = _chain(scanner)
    if chain[-1:] == (Step("lemma"),):
        scanner.fail("a lemma needs [...], not <...>", scanner.at - len("lemma"))
    negatives = []
    while scanner.skip_space() and scanner.take("-"):
        scanner.skip_space()
        negatives.append(Negative((scanner.step(), *scanner.steps()), scanner.take("*")))
    if not scanner.take(">"):
        scanner.expected("- or >")
    return Subtree(chain, tuple(negatives))


@lru_cache(maxsize=16384)
def _bracketed(text: str) -> Node | Subtree:
    return (_node if text[0] == "[" else _subtree)(Scanner(text, 1))


def _expression(scanner: Scanner, paths: dict[int, Chain]) -> Expression:
    """Read one expression. `paths` holds where each number seen so far leads."""
    if scanner.take("{"):
        return Zone(*scanner.require(_ZONE, "front}, middle}, back}, before} or after}").groups(""))
    found = scanner.match(_BRACKETED)
    if not found:
        return Constant(scanner.word(BARE_CONSTANT, "a word, [...], <...> or =>"))
    try:
        expression = _bracketed(found[0])
    except RuleSyntaxError as error:
        scanner.fail(error.problem, found.start() + error.column - 1)
    for depth, step in enumerate(expression.chain, 1):
        path = expression.chain[:depth]
        if step.number is not None and paths.setdefault(step.number, path) != path:
            scanner.fail(f"#{step.number} already names another node; use a new number", found.start())
    return expression


def parse_template(line: str) -> ParsedTemplate:
    """Read `name (support): question => answer`, where the name and the support are optional."""
    scanner = Scanner(line)
    heading = scanner.match(_HEADING)
    paths: dict[int, Chain] = {}
    question, answer = [], []
    while scanner.skip_space() and not scanner.line.startswith("=>", scanner.at):
        if not scanner.match(_FINAL_MARK):
            question.append(_expression(scanner, paths))
    if not question:
        scanner.expected("a question")
    if not scanner.take("=>"):
        scanner.expected("=> and an answer")
    while scanner.skip_space():
        answer.append(_expression(scanner, paths))
    if all(isinstance(expression, Constant) for expression in answer):
        scanner.fail("the answer needs a [...] or a <...>")
    name, support = heading.groups() if heading else ("", None)
    return ParsedTemplate(tuple(question), tuple(answer), name, int(support or 1))
