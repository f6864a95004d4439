"""Trains a tiny UDPipe model into the file given."""

import sys
from pathlib import Path

import treebank
from ufal import udpipe

reader = udpipe.InputFormat.newConlluInputFormat()
reader.setText(Path(treebank.write(Path.cwd())[0]).read_text(encoding="utf-8"))
sentences, sentence = udpipe.Sentences(), udpipe.Sentence()
while reader.nextSentence(sentence):
    sentences.append(sentence)
    sentence = udpipe.Sentence()

tokenizer = "epochs=4;dimension=16;batch_size=5;segment_size=50"
tagger = "iterations=3"
parser = "iterations=6;hidden_layer=20;embedding_form=10;structured_interval=0"
error = udpipe.ProcessingError()
model = udpipe.Trainer.train("morphodita_parsito", sentences, udpipe.Sentences(), tokenizer, tagger, parser, error)
assert not error.occurred(), error.message
Path(sys.argv[1]).write_bytes(model)
