"""Trains a tiny Trankit pipeline into the folder given, over a random one-layer encoder that it stores beside it."""

import shutil
import sys
from pathlib import Path

import sentencepiece
import torch
import trankit
import treebank
from transformers import XLMRobertaConfig, XLMRobertaModel

ENCODER, CATEGORY = "xlm-roberta-base", "customized-mwt"

folder = Path(sys.argv[1])
trees, text, tokens = treebank.write(Path.cwd(), 24)

# A folder of this name in the working directory takes the place of the hub's model.
encoder = Path(ENCODER)
encoder.mkdir()
sentencepiece.SentencePieceTrainer.train(
    input=text, model_prefix=encoder / "sentencepiece.bpe", model_type="bpe", vocab_size=200, hard_vocab_limit=False
)
torch.manual_seed(0)
shape = {"hidden_size": 768, "num_hidden_layers": 1, "intermediate_size": 32, "max_position_embeddings": 514}
XLMRobertaModel(XLMRobertaConfig(vocab_size=202, **shape)).save_pretrained(encoder)

predictions = folder / ENCODER / CATEGORY / "preds"
for task, epochs in (("tokenize", 20), ("mwt", 1), ("posdep", 15), ("lemmatize", 1)):
    shutil.rmtree(predictions, ignore_errors=True)
    predictions.mkdir(parents=True)
    if task == "mwt":
        shutil.copy(tokens, predictions / "tokenizer.dev.conllu")
    settings = {"category": CATEGORY, "task": task, "save_dir": str(folder), "gpu": False, "max_epoch": epochs}
    settings |= {"batch_size": 2 if task == "tokenize" else 4, "max_input_length": 128}
    settings |= {f"{part}_txt_fpath": text for part in ("train", "dev")}
    settings |= {f"{part}_conllu_fpath": trees for part in ("train", "dev")}
    trankit.TPipeline(settings).train()
trankit.verify_customized_pipeline(CATEGORY, str(folder), ENCODER)
shutil.copytree(encoder, folder / ENCODER, dirs_exist_ok=True)
