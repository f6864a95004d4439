"""Reads TOML and JSON into pydantic models, with errors that a person can act on."""

import json
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator

from quinductor_core.errors import QuinductorError, suggest

Schema = TypeVar("Schema", bound=BaseModel)


def _usable(substitution: tuple[re.Pattern[str], str]) -> tuple[re.Pattern[str], str]:
    pattern, replacement = substitution
    try:
        pattern.sub(replacement, "")
    except (re.error, IndexError) as error:
        raise ValueError(f"the replacement '{replacement}' does not fit '{pattern.pattern}': {error}") from None
    return substitution


Substitution = Annotated[tuple[re.Pattern[str], str], AfterValidator(_usable)]
"""A regular expression, and what replaces a text that it matches."""


class Strict(BaseModel):
    """An immutable record that refuses an unknown key and suggests the nearest known one."""

    # A validator is built on first use, since a run reads few of the kinds of file.
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: object) -> object:
        for key in data if isinstance(data, Mapping) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key '{key}'. {suggest(str(key), cls.model_fields)}")
        return data


def validate(schema: type[Schema], data: object, where: object, error: type[Exception] = QuinductorError) -> Schema:
    """Check data against a schema; `where` names its origin in the error."""
    try:
        return schema.model_validate(data)
    except ValidationError as failure:
        first = failure.errors()[0]
        place = ".".join(map(str, first["loc"]))
        problem = first["msg"].removeprefix("Value error, ")
        if first["type"] not in ("missing", "value_error"):
            problem += f", not {repr(first['input'])[:60]}"
        raise error(f"{where}: {f'{place}: ' if place else ''}{problem.rstrip('.')}.") from None


def read_table(path: Path) -> dict[str, Any]:
    """Read a TOML or JSON file that holds one table."""
    kind, loads = ("TOML", tomllib.loads) if path.suffix == ".toml" else ("JSON", json.loads)
    try:
        table = loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise QuinductorError(f"Cannot read {path}: {error.strerror}. Check the path, or restore the file.") from None
    except ValueError as error:
        raise QuinductorError(f"{path} is not valid UTF-8 {kind}: {error}. Correct or restore the file.") from None
    if not isinstance(table, dict):
        raise QuinductorError(f"{path} should hold a {kind} object. Correct or restore the file.")
    return table


def read_versioned(schema: type[Schema], path: Path, newest: int) -> Schema:
    """Read a stored file, refusing one from a later release before its fields can confuse the schema."""
    table = read_table(path)
    version = table.get("format")
    if isinstance(version, int) and version > newest:
        raise QuinductorError(
            f"{path} has format {version}, and this release reads up to {newest}. Upgrade Quinductor."
        )
    return validate(schema, table, path)
