"""Turns a model of the authors' `quinductor` package into a model folder."""

import logging
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from quinductor_core.authoring import their_tables
from quinductor_core.authoring.their_layout import TheirModel, find_model
from quinductor_core.errors import QuinductorError, UsageError
from quinductor_core.methods.paper.scoring import ngrams, question_words
from quinductor_core.packs.model import INFO_FILE, ModelInfo, check_output, new_model, write_table
from quinductor_core.packs.pack import LanguagePack
from quinductor_core.plugins import registry
from quinductor_core.storage.schemas import read_versioned
from quinductor_core.templates.expressions import Constant
from quinductor_core.templates.rules import Rules

log = logging.getLogger(__name__)

METHOD = "paper"
THEIR_PARSER = "stanza"


def _pack(language: str) -> LanguagePack | None:
    """Find the language's pack. Converting the files needs none, so a sound code without one is let through."""
    try:
        return registry().language(language)
    except UsageError:
        raise
    except QuinductorError:
        if not re.fullmatch(r"[a-z]{2,3}(-[a-z0-9]+)*", language):
            raise UsageError(f"'{language}' is not a language's code. Give --lang its two or three letters.") from None
        return None


def _rules(source: TheirModel) -> Rules:
    rules = Rules.read(source.folder)
    if not rules.templates or not rules.guards:
        raise QuinductorError(
            f"{source.folder} has no templates or no guards, so it can ask nothing. Get a fresh copy."
        )
    support = their_tables.read_support(source.sentences) if source.sentences else Counter()
    return Rules((replace(one, support=support[one.name] or 1) for one in rules.templates.values()), rules.guards)


def _constant_tags(rules: Rules, pack: LanguagePack | None) -> dict[str, str]:
    """Tag the templates' own words as the pack's model does. The authors store no tags: they run a tagger."""
    path = pack.models[METHOD] / ngrams.FILE if pack and METHOD in pack.models else None
    known = read_versioned(ngrams.NgramTable, path, 1).constants if path and path.is_file() else {}
    words = {
        one.text.lower() for each in rules.templates.values() for one in each.question if isinstance(one, Constant)
    }
    return {word: known[word] for word in sorted(words & known.keys())}


def _warn_of_gaps(source: TheirModel, language: str, pack: LanguagePack | None) -> None:
    for found, name, effect in (
        (source.question_words, "qwstats.dill", "the ranking cannot tell which question word suits an answer"),
        (source.answers, "atmpl.dill", "every one-word answer is dropped"),
        (source.ngrams, "pos_ngrams folder", "the ranking cannot tell which questions are well formed"),
    ):
        if not found:
            log.warning("No %s is beside the templates or up to two folders above, so %s.", name, effect)
    if source.languages and language not in source.languages:
        log.warning("The model lies with idf_%s.csv, but --lang is %s. Check the code.", source.languages[0], language)
    if pack is None:
        log.warning(
            "No '%s' pack is installed, and the model cannot be used without one. "
            "Once you have it, import again with --overwrite, so that the model gets its preprocessing.",
            language,
        )


def import_model(given: Path, language: str, output: Path, overwrite: bool = False) -> str:
    """Convert the model at or below `given`, and describe what was read. Missing ranking tables give warnings."""
    language = language.strip().lower()
    if not language:
        raise UsageError("--lang is empty. Give the model's language code.")
    pack = _pack(language)
    source = find_model(given, language)
    check_output(output, overwrite)
    rules = _rules(source)
    ngram_table = ngrams.NgramTable.of_counts(their_tables.read_trigrams(source.ngrams), _constant_tags(rules, pack))
    word_table = question_words.QuestionWordTable(
        answer_roots=their_tables.read_answer_roots(source.question_words) if source.question_words else {},
        single_words=their_tables.read_single_words(source.answers) if source.answers else {},
    )
    info = ModelInfo(
        language=language, method=METHOD, ranker=METHOD, parser=THEIR_PARSER,
        preprocessing=pack.manifest.preprocessing_for(METHOD) if pack else ("lowercase",),
        data=(f"{source.folder.parent.name}/{source.folder.name}",),
    )  # fmt: skip
    with new_model(output, overwrite) as folder:
        rules.write(folder)
        write_table(folder / ngrams.FILE, ngram_table)
        write_table(folder / question_words.FILE, word_table)
        write_table(folder / INFO_FILE, info)
    _warn_of_gaps(source, language, pack)
    read = filter(None, [source.sentences, source.question_words, source.answers, *source.ngrams])
    heading = f"Imported {len(rules.templates)} templates and {len(rules.guards)} guards from {source.folder}"
    return "\n".join([heading, *(f"  with {path}" for path in read)])
