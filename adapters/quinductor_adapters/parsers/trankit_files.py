"""Finds or fetches Trankit's two parts: a language's pipeline, and the XLM-RoBERTa encoder under it."""

import os
import shutil
import zipfile
from pathlib import Path
from urllib.request import urlopen

from quinductor_adapters.parsers.extras import downloading
from quinductor_core.errors import QuinductorError
from quinductor_core.storage.scratch_folder import scratch_folder

ENCODERS = ("xlm-roberta-base", "xlm-roberta-large")
ENCODER_FILES = ("config.json", "sentencepiece.bpe.model", "model.safetensors")
HUB = "https://huggingface.co"
PIPELINES = "uonlp/trankit/resolve/main/models/v1.0.0"
TIMEOUT_SECONDS = 60


def _is_pipeline(folder: Path) -> bool:
    return folder.parent.name in ENCODERS and (folder / f"{folder.name}.vocabs.json").is_file()


def chosen_pipeline(model: Path, language: str | None) -> Path:
    """Find the pipeline that the user means: its own folder, or a Trankit cache folder that holds it."""
    model = model.resolve()
    within = [model / encoder / language for encoder in ENCODERS if language]
    for folder in (model, *within, *sorted(model.glob("*/customized*"))):
        if _is_pipeline(folder):
            return folder
    name = language or "customized"
    raise QuinductorError(
        f"{model} holds no Trankit pipeline. Give --parser-model a folder with {ENCODERS[0]}/{name}/{name}.vocabs.json."
    )


def cached_pipeline(cache: Path, language: str) -> Path:
    """Give a published pipeline, fetching it on first use.

    Trankit's own code waits for ever on a silent server and unzips error pages. `HF_ENDPOINT` names a mirror of the
    hub, as it does for the encoder.
    """
    folder = cache / ENCODERS[0] / language
    if _is_pipeline(folder):
        return folder
    hub = os.environ.get("HF_ENDPOINT") or HUB
    url = f"{hub.rstrip('/')}/{PIPELINES}/{ENCODERS[0]}/{language}.zip"
    instead = f"unpack a copy of {language}.zip into DIR/{ENCODERS[0]}/{language} and pass --parser-model DIR"
    with (
        downloading(f"Trankit's '{language}' pipeline", url, folder.parent, instead),
        scratch_folder(folder.parent) as scratch,
    ):
        archive, unpacked = scratch / "archive.zip", scratch / language
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response, archive.open("wb") as file:
            shutil.copyfileobj(response, file)
        with zipfile.ZipFile(archive) as members:
            members.getinfo(f"{language}.vocabs.json")
            members.extractall(unpacked)
        # Another process may have finished first.
        if not _is_pipeline(folder):
            shutil.rmtree(folder, ignore_errors=True)
            unpacked.rename(folder)
    return folder


def encoder_for(pipeline: Path, cache: Path) -> Path:
    """Give the encoder's folder: beside the pipeline if it is there, or else in the cache, fetched on first use."""
    beside, name = pipeline.parent, pipeline.parent.name
    folder = cache / name
    for place in (beside, *sorted(beside.glob("models--*/snapshots/*")), folder):
        if all((place / file).is_file() for file in ENCODER_FILES):
            return place
    import huggingface_hub

    repository = f"FacebookAI/{name}"
    instead = f"copy its {', '.join(ENCODER_FILES)} into {beside}"
    with downloading("Trankit's encoder", f"{repository} on Hugging Face", folder, instead):
        for file in ENCODER_FILES:
            huggingface_hub.hf_hub_download(repository, file, local_dir=folder)
    return folder
