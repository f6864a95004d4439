"""What the commands that print a report share."""

import json
from enum import StrEnum
from typing import Annotated

from typer import Option


class ReportStyle(StrEnum):
    """The formats of a report."""

    TEXT = "text"
    JSON = "json"


ReportFormat = Annotated[ReportStyle, Option("--format", help="Tables to read, or one JSON object.")]
DATA_HELP = "SQuAD JSON, SweQUAD-MC, JSON Lines or CSV files, gzipped or not."


def as_json(report: object) -> str:
    """Write a report as JSON."""
    return json.dumps(report, ensure_ascii=False, indent=2)
