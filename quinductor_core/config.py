"""Settings: arguments or flags, then `QUINDUCTOR_*` variables, then `quinductor.toml`, then the pack."""

import os
import re
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_cache_path
from pydantic import Field, PositiveInt, field_validator

from quinductor_core.errors import UsageError
from quinductor_core.storage.schemas import Strict, read_table, validate

FILE_NAME = "quinductor.toml"
PREFIX = "QUINDUCTOR_"
FILE_VARIABLE = f"{PREFIX}CONFIG"

ParserPackage = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9_-]*$")]


class Settings(Strict):
    """What can be set for all languages or for one. None leaves the choice to the pack."""

    parser: str | None = None
    parser_model: Path | None = None
    parser_package: ParserPackage | None = None
    device: str = "cpu"
    cache_dir: Path = Field(default_factory=lambda: user_cache_path("quinductor", appauthor=False))
    model: Path | None = None
    method: str | None = None
    ranker: str | None = None
    max: PositiveInt | None = None
    min_score: Annotated[float, Field(ge=0, le=1)] | None = None
    min_worth: Annotated[float, Field(ge=0, le=1)] | None = None
    types: Annotated[tuple[str, ...], Field(min_length=1)] | None = None
    standalone: bool = False
    order: Literal["best", "text"] | None = None
    jobs: PositiveInt = 1

    @field_validator("types", mode="before")
    @classmethod
    def _listed(cls, types: object) -> object:
        """Take a list, or names with commas or spaces between them."""
        names = re.split(r"[,;\s]+", types.lower()) if isinstance(types, str) else types
        return list(filter(None, names)) if isinstance(names, list) else names

    @field_validator("device")
    @classmethod
    def _known_device(cls, device: str) -> str:
        if not re.fullmatch(r"cpu|cuda(:[0-9]+)?|mps", device):
            raise ValueError(f"unknown device '{device}'. Choose from: cpu, cuda, cuda:N, mps.")
        return device


class _AllSettings(Settings):
    lang: str | None = None


class _SettingsFile(_AllSettings):
    languages: dict[str, Settings] = Field(default_factory=dict)

    @field_validator("languages")
    @classmethod
    def _named_by_code(cls, languages: dict[str, Settings]) -> dict[str, Settings]:
        # Such a table would never be used, and nothing else would say so.
        for code in languages:
            if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]+)*", code):
                raise ValueError(f"'{code}' is not a language's code. Use one that `quinductor pack list` shows.")
        return languages


def _given(settings: Settings, base: Path) -> dict[str, Any]:
    """Keep the values that were set, with paths anchored at `base`."""
    values = {key: getattr(settings, key) for key in settings.model_fields_set - {"languages"}}
    return values | {key: base / os.path.expanduser(value) for key, value in values.items() if isinstance(value, Path)}


def _from_variables() -> dict[str, Any]:
    keys = {PREFIX + key.upper(): key for key in _AllSettings.model_fields}
    values: dict[str, Any] = {}
    for name, value in os.environ.items():
        if name in keys and value:
            values |= _given(validate(_AllSettings, {keys[name]: value}, name, UsageError), Path())
        elif name.startswith(PREFIX) and name not in keys and name != FILE_VARIABLE:
            # Other programs may share the prefix, so only a likely misspelling is refused.
            for nearest in get_close_matches(name.removeprefix(PREFIX).lower(), keys.values(), n=1, cutoff=0.8):
                raise UsageError(f"Unknown variable {name}. Did you mean {PREFIX}{nearest.upper()}?")
    return values


def _from_file() -> tuple[_SettingsFile, Path]:
    chosen = os.environ.get(FILE_VARIABLE)
    path = Path(chosen or FILE_NAME)
    if not chosen and not path.exists():
        return _SettingsFile(), Path()
    return validate(_SettingsFile, read_table(path), path, UsageError), path.parent


def checked(**arguments: object) -> Settings:
    """Validate some arguments as settings. An argument of None is not given."""
    stated = {key: value for key, value in arguments.items() if value is not None}
    return validate(Settings, stated, "Wrong argument", UsageError)


def resolve(language: str | None = None, **arguments: object) -> tuple[str | None, Settings]:
    """Give the chosen language, if any, and its settings."""
    file, folder = _from_file()
    variables = _from_variables()
    language = language or variables.get("lang") or file.lang
    language = language and language.strip().lower()
    return language, _merge(
        _given(file, folder),
        _given(file.languages.get(language or "", Settings()), folder),
        variables,
        _given(checked(**arguments), Path()),
    )


def _merge(*layers: dict[str, Any]) -> Settings:
    merged: dict[str, Any] = {}
    for layer in layers:
        # A parser's model or package is of no use to another parser that a higher layer switches to.
        if "parser" in merged and layer.get("parser", merged["parser"]) != merged["parser"]:
            merged.pop("parser_model", None)
            merged.pop("parser_package", None)
        merged |= layer
    merged.pop("lang", None)
    return Settings(**merged)
