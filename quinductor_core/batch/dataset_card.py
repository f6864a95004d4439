"""The hidden file that tells Hugging Face's `load_dataset` which of a run's files hold data, and of what types.

The types are stated because a shard may lack a field, or have only empty lists in it, where another has values.
"""

import json
from collections.abc import Mapping

from quinductor_core.batch.generate_job import SQUAD_LINES

CARD = ".huggingface.yaml"


def _columns(dtype: str, *names: str) -> list[dict[str, object]]:
    return [{"name": name, "dtype": dtype} for name in names]


def dataset_card(settings: Mapping[str, str]) -> bytes:
    """Describe a run with these settings. JSON is YAML too."""
    if settings.get("format") == SQUAD_LINES:
        answers = [{"name": "text", "sequence": "string"}, {"name": "answer_start", "sequence": "int32"}]
        features = _columns("string", "id", "title", "heading", "context", "question")
        features += [{"name": "answers", "struct": answers}, *_columns("string", "language", "source")]
        features += _columns("float64", "score")
    else:
        features = [*_columns("string", "question", "answer", "sentence"), *_columns("float64", "score")]
        features += _columns("string", "language", "template", "source")
        features += _columns("int64", "answer_start", "answer_end", "page")
    if "choices" in settings:
        features.append({"name": "distractors", "sequence": "string"})
    files = [{"split": "train", "path": "part-*.jsonl"}]
    card = {"configs": [{"config_name": "default", "data_files": files}], "dataset_info": {"features": features}}
    return json.dumps(card, indent=1).encode() + b"\n"
