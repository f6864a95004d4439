"""Reads records back into pairs, as `generate` wrote them or as someone has edited them."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from string import ascii_letters
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, NonNegativeInt, model_validator

from quinductor_core.errors import QuinductorError, suggest
from quinductor_core.items.pair import MATCHING, ORDERING, QUESTION, WITH_OPTIONS, Pair, Part, Reference
from quinductor_core.items.types.parts import matching_text, ordering_text
from quinductor_core.packs.words import words_of
from quinductor_core.storage.schemas import validate

_SPACE = re.compile(r"[\s\ufeff]*")
_Texts = Annotated[tuple[str, ...], BeforeValidator(lambda given: [given] if isinstance(given, str | int) else given)]


class _Edited(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, allow_inf_nan=False, defer_build=True)


class _Part(_Edited):
    text: str
    match: str = ""

    @model_validator(mode="before")
    @classmethod
    def _bare(cls, given: object) -> object:
        return {"text": given} if isinstance(given, str) else given


class _Record(_Edited):
    question: str
    answer: str
    sentence: str = ""
    score: float = 1.0
    language: str = ""
    template: str = ""
    source: str | None = None
    answer_start: NonNegativeInt = 0
    answer_end: NonNegativeInt = 0
    page: int | None = None
    distractors: _Texts = ()
    references: tuple[Reference, ...] = ()
    type: str = QUESTION
    worth: float | None = None
    accepted: _Texts = ()
    parts: tuple[_Part, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, given: object) -> object:
        if not isinstance(given, dict):
            raise ValueError("it should be an object with a question and an answer")
        record = {key: value for key, value in given.items() if value is not None}
        if isinstance(record.get("answer"), bool):
            record["answer"] = str(record["answer"])
        return {"question": "", "answer": ""} | record if record.get("parts") else record


def json_values(text: str, name: str) -> Iterator[tuple[int, Any]]:
    """Give each JSON value of a text with its line. A value may take several lines."""
    decoder, line, done = json.JSONDecoder(strict=False), 1, 0
    at = len(text) - len(text.lstrip("\ufeff \t\r\n"))
    while at < len(text):
        line, done = line + text.count("\n", done, at), at
        try:
            value, end = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise QuinductorError(
                f"{name} is not valid JSON: {error}. Look there for a missing or extra comma or quotation mark. "
                "To make a quiz from a text, use `quinductor generate`."
            ) from None
        yield line, value
        at = space.end() if (space := _SPACE.match(text, end)) else end


def _written_out(pair: Pair) -> Pair:
    """Make the question and the answer of a matching or ordering item agree with its parts."""
    words, instruction = words_of(pair.language, "items"), pair.question.partition("\n")[0]
    if len(pair.parts) > len(words["letters"]):
        words = {**words, "letters": ascii_letters}
    if pair.type == ORDERING:
        question, answer = ordering_text(instruction or words["order_steps"], pair.parts, words)
    else:
        question, answer = matching_text(instruction or words["match_names"], pair.parts, words)
    return replace(pair, question=question, answer=answer, accepted=pair.accepted if answer == pair.answer else ())


def _anchored(pair: Pair, passage: str) -> Pair:
    """Point a pair at its answer again if either was edited, and give it its paragraph for a context."""
    start, end = pair.answer_start, pair.answer_end
    if pair.answer and passage[start:end] != pair.answer:
        sentence = passage.find(pair.sentence) if pair.answer in pair.sentence else -1
        if sentence < 0:
            return pair
        start = sentence + pair.sentence.index(pair.answer)
        end = start + len(pair.answer)
    first, last = passage.rfind("\n", 0, start) + 1, passage.find("\n", end)
    context = passage[first : last if last >= 0 else None]
    return replace(pair, answer_start=start, answer_end=end, context=context, context_offset=start - first)


def pairs_of(records: Iterable[tuple[str, Any]], passage: str, language: str, notes: list[str]) -> list[Pair]:
    """Make a pair of each record, which comes with the name of its place. What is ignored goes to `notes`."""
    pairs, unknown = [], dict[str, str]()
    for place, given in records:
        record = validate(_Record, given, place)
        unknown |= {key: place for key in given if key not in _Record.model_fields and key not in unknown}
        parts = tuple(Part(part.text, part.match) for part in record.parts)
        fields: dict[str, Any] = {**dict(record), "parts": parts, "language": record.language or language}
        pair = Pair(**fields)
        if pair.parts and pair.type in (MATCHING, ORDERING):
            if len(pair.parts) > len(ascii_letters):
                raise QuinductorError(f"{place} has more than {len(ascii_letters)} parts. Split it into several items.")
            pair = _written_out(pair)
        # The first wording is the answer as it was made, and the others are forms of that.
        made = pair.accepted[0] if pair.accepted and pair.answer not in pair.accepted else ""
        if made and len(made) == pair.answer_end - pair.answer_start:
            notes.append(f"{place}: the answer is no longer '{made}', so its 'accepted' wordings are ignored.")
            pair = replace(pair, accepted=())
        pairs.append(_anchored(pair, passage) if passage and pair.type in WITH_OPTIONS else pair)
    notes += [f"{at}: '{key}' is ignored. {suggest(key, _Record.model_fields)}" for key, at in unknown.items()]
    return pairs
