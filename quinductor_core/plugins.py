"""Finds plugins by entry point, and looks up what they register. A broken one never stops the others."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, cast

import pluggy

from quinductor_core import hookspecs
from quinductor_core.errors import QuinductorError, UsageError, suggest
from quinductor_core.languages import no_pack_message
from quinductor_core.storage.schemas import read_table

if TYPE_CHECKING:
    from quinductor_core.documents.reader import Reader
    from quinductor_core.exporters.exporter import Exporter
    from quinductor_core.packs.pack import LanguagePack

GROUP = "quinductor"
CATALOGUE = Path(__file__).with_name("catalogue.toml")
# Of these kinds, a plugin can replace all that core offers but the formats that it has always had. A plugin
# that was written for a format before core had it so goes on working.
_RESERVED = {
    "annotator": (),
    "item type": (),
    "reader": ("text", "markdown", "html", "docx", "pdf", "epub", "jsonl", "csv"),
    "exporter": ("csv", "gift", "moodle", "qti", "anki", "html"),
}

log = logging.getLogger(__name__)
Made = TypeVar("Made")


def _describe(error: BaseException) -> str:
    return str(error) if isinstance(error, QuinductorError) else f"{type(error).__name__}: {error}"


def _able(offer: object, method: str) -> object:
    if isinstance(offer, type) or not (hasattr(offer, method) and hasattr(offer, "extensions")):
        raise TypeError(f"it registered {offer!r}, not an object with `extensions` and `{method}`")
    return offer


class Registry:
    """Everything that the installed plugins offer."""

    def __init__(self) -> None:
        self._manager = pluggy.PluginManager(GROUP)
        self._manager.add_hookspecs(hookspecs)
        self._offers: dict[str, dict[str, tuple[str, Any]]] = {
            kind: {}
            for kind in ("language", "segmenter", "parser", "annotator", "item type", "ranker", "reader", "exporter")
        }
        self._giving_way: set[tuple[str, str]] = set()

    def add(self, name: str, load: Callable[[], object], in_core: bool = False) -> None:
        """Load one plugin and take its offers: all of them, or none if it fails."""
        offers: list[tuple[str, str, object]] = []
        others = self._manager.get_plugins()
        registers: dict[str, Callable[..., None]] = {
            "register_languages": lambda pack: offers.append(("language", pack.code, pack)),
            "register_segmenters": lambda key, make: offers.append(("segmenter", key, make)),
            "register_parsers": lambda key, make: offers.append(("parser", key, make)),
            "register_annotators": lambda key, make: offers.append(("annotator", key, make)),
            "register_item_types": lambda key, make: offers.append(("item type", key, make)),
            "register_rankers": lambda key, make: offers.append(("ranker", key, make)),
            "register_readers": lambda key, reader: offers.append(("reader", key, _able(reader, "read"))),
            "register_exporters": lambda key, exporter: offers.append(("exporter", key, _able(exporter, "write"))),
        }
        try:
            self._manager.register(load(), name)
            self._manager.check_pending()
            for hook, register in registers.items():
                self._manager.subset_hook_caller(hook, others)(register=register)
        except (Exception, SystemExit) as error:
            self._manager.set_blocked(name)
            log.warning("The plugin %s is broken and was skipped. Reinstall or remove it. %s", name, _describe(error))
            return
        for kind, key, offer in offers:
            if self.gives_way(kind, key):
                self._giving_way.remove((kind, key))
                self._offers[kind][key] = name, offer
            elif in_core and kind in _RESERVED and key not in _RESERVED[kind]:
                self._giving_way.add((kind, key))
            owner, _ = self._offers[kind].setdefault(key, (name, offer))
            if owner != name:
                log.warning("The plugins %s and %s both offer the %s '%s'. The first is used.", owner, name, kind, key)

    def gives_way(self, kind: str, key: str) -> bool:
        """Tell whether an offer is one of core's that a plugin's wins over, by having its name or its extension."""
        return (kind, key) in self._giving_way

    def languages(self) -> list[LanguagePack]:
        """List the installed packs by code."""
        return [pack for _, (_, pack) in sorted(self._offers["language"].items())]

    def language(self, code: str | None) -> LanguagePack:
        """Find a pack. With no code, give the one that comes with core."""
        packs = {pack.code: pack for pack in self.languages()}
        code = code or read_table(CATALOGUE)["default"]
        if code in packs:
            return packs[code]
        listed = f"Installed: {', '.join(packs) or 'none'}."
        for pack in packs.values():
            if code == pack.name.lower() or code.replace("_", "-").split("-")[0] == pack.code:
                raise UsageError(f"No language has the code '{code}'. Did you mean '{pack.code}'? {listed}")
        raise QuinductorError(f"{no_pack_message(code)}\n{listed}")

    def parser_names(self) -> list[str]:
        """List the parsers that plugins offer."""
        return list(self._offers["parser"])

    def annotator_names(self) -> list[str]:
        """List the annotators that plugins offer, core's first."""
        return list(self._offers["annotator"])

    def item_type_names(self) -> list[str]:
        """List the kinds of item that plugins offer, core's first."""
        return list(self._offers["item type"])

    def readers(self) -> dict[str, Reader]:
        """Give the readers by name, core's first."""
        return {name: reader for name, (_, reader) in self._offers["reader"].items()}

    def exporters(self) -> dict[str, Exporter]:
        """Give the exporters by name, core's first."""
        return {name: exporter for name, (_, exporter) in self._offers["exporter"].items()}

    def make(self, kind: str, name: str, expected: Callable[..., Made], *arguments: object) -> Made:
        """Call the function that a plugin registered, and check that it gives an object of the `expected` class."""
        assert isinstance(expected, type)
        if name not in self._offers[kind]:
            raise UsageError(f"Unknown {kind} '{name}'. {suggest(name, self._offers[kind])}")
        plugin, make = self._offers[kind][name]
        try:
            made = make(*arguments)
            if not isinstance(made, expected):
                raise TypeError(f"it gave a {type(made).__name__}, not a {expected.__name__}")
        except QuinductorError:
            raise
        except Exception as error:
            raise QuinductorError(
                f"The {kind} '{name}' of the plugin {plugin} could not start. {_describe(error)}. "
                f"Reinstall the plugin, or {'remove it' if kind == 'annotator' else f'choose another {kind}'}."
            ) from error
        return cast(Made, made)


@cache
def registry() -> Registry:
    """Load the installed plugins, once. Core's own come first."""
    found = Registry()
    named = [(entry.dist.name if entry.dist else "", entry) for entry in metadata.entry_points(group=GROUP)]
    for distribution, entry in sorted(named, key=lambda pair: (pair[0] != "quinductor-core", pair[0], pair[1].name)):
        found.add(f"'{entry.name}' ({distribution})", entry.load, distribution == "quinductor-core")
    return found
