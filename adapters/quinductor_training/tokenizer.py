"""Trains the UDPipe tokenizer that a pack ships."""

import random
from pathlib import Path

from ufal import udpipe

from quinductor_core.errors import QuinductorError
from quinductor_training.corpus import read_treebank

HELD_BACK = 200


def train_tokenizer(treebanks: list[Path], output: Path, epochs: int) -> None:
    """Learn tokens and multiword tokens from CoNLL-U files, keeping the epoch that is best on a few held back."""
    blocks = [sentence.serialize() for path in treebanks for sentence in read_treebank(path)]
    random.Random(1).shuffle(blocks)
    reader = udpipe.InputFormat.newConlluInputFormat()
    reader.setText("".join(blocks))
    training, development = udpipe.Sentences(), udpipe.Sentences()
    sentence, error = udpipe.Sentence(), udpipe.ProcessingError()
    while reader.nextSentence(sentence, error):
        held_back = len(development) < min(HELD_BACK, len(blocks) // 10)
        (development if held_back else training).push_back(sentence)
        sentence = udpipe.Sentence()
    if error.occurred():
        raise QuinductorError(f"UDPipe cannot read the treebanks: {error.message}")
    options = f"epochs={epochs};dimension=24;learning_rate=0.005;learning_rate_final=0.0005"
    model = udpipe.Trainer.train("morphodita_parsito", training, development, options, "none", "none", error)
    if error.occurred():
        raise QuinductorError(f"UDPipe could not train a tokenizer: {error.message}")
    output.parent.mkdir(parents=True, exist_ok=True)
    output.write_bytes(model)
