"""JSON Lines, a record for each pair."""

import json
from typing import Any, BinaryIO

from quinductor_core.exporters.exporter import BulkExporter, Quiz
from quinductor_core.items.pair import Pair, record_of


def line_record(pair: Pair, with_choices: bool) -> dict[str, Any]:
    """Give a pair's record. It has `page` only if its source has pages, and `distractors` only if asked for."""
    record = record_of(pair)
    if pair.page is None:
        del record["page"]
    if not pair.parts:
        del record["parts"]
    if not with_choices:
        del record["distractors"]
    return record


def json_line(pair: Pair, with_choices: bool) -> str:
    """Write a pair as a record."""
    return json.dumps(line_record(pair, with_choices), ensure_ascii=False) + "\n"


class JsonLines(BulkExporter):
    """What `generate --format jsonl` prints."""

    extensions = (".jsonl", ".ndjson")
    media_type = "application/x-ndjson"

    def write(self, quiz: Quiz, stream: BinaryIO) -> None:
        """Give every record `distractors` if any pair has some."""
        with_choices = any(pair.distractors for pair in quiz.pairs)
        stream.writelines(json_line(pair, with_choices).encode(errors="replace") for pair in quiz.pairs)
