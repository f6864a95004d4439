"""The hidden file that tells Hugging Face's `load_dataset` which of a run's files hold data, and of what types.

The types are stated because a shard may lack a field, or have only empty lists in it, where another has values.
"""

import json
from collections.abc import Mapping

from quinductor_core.batch.generate_job import SQUAD_LINES

CARD = ".huggingface.yaml"
_ACCEPTED: dict[str, object] = {"name": "accepted", "sequence": "string"}


def _columns(dtype: str, *names: str) -> list[dict[str, object]]:
    return [{"name": name, "dtype": dtype} for name in names]


def dataset_card(settings: Mapping[str, str]) -> bytes:
    """Describe a run with these settings. JSON is YAML too."""
    if settings.get("format") == SQUAD_LINES:
        answers = [{"name": "text", "sequence": "string"}, {"name": "answer_start", "sequence": "int32"}]
        features = _columns("string", "id", "title", "heading", "context", "question")
        features += [{"name": "answers", "struct": answers}, *_columns("string", "language", "source")]
        features += [*_columns("float64", "score"), *_columns("string", "type"), _ACCEPTED]
    else:
        features = [*_columns("string", "question", "answer", "sentence"), *_columns("float64", "score")]
        features += _columns("string", "language", "template", "source")
        features += _columns("int64", "answer_start", "answer_end", "page")
        reference = [*_columns("string", "text"), *_columns("int64", "start", "end"), *_columns("string", "name")]
        reference += [*_columns("int64", "referent_start", "referent_end"), *_columns("float64", "confidence")]
        features += [{"name": "references", "list": reference}, *_columns("string", "type")]
        features += [*_columns("float64", "worth"), _ACCEPTED]
        features.append({"name": "parts", "list": _columns("string", "text", "match")})
    if "choices" in settings:
        features.append({"name": "distractors", "sequence": "string"})
    files = [{"split": "train", "path": "part-*.jsonl"}]
    card = {"configs": [{"config_name": "default", "data_files": files}], "dataset_info": {"features": features}}
    return json.dumps(card, indent=1).encode() + b"\n"
