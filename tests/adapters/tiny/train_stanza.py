"""Trains tiny Stanza models into the folder given, laid out as a download is."""

import hashlib
import json
import sys
from pathlib import Path

import treebank
from stanza.models import lemmatizer, mwt_expander, parser, tagger, tokenizer
from stanza.utils.datasets import prepare_tokenizer_data

folder = Path(sys.argv[1])
trees, text, tokens = treebank.write(Path())
prepare_tokenizer_data.main([text, trees, "-o", "./labels", "-m", "./mwt.json"])

files = f"--train_file {trees} --eval_file {trees} --output_file out.conllu"
network = (
    "--lang en --no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --num_layers 1 --word_cutoff 1 "
    "--dropout 0.1 --word_dropout 0.1 --optim adam --lr 0.01 --no_second_optim"
)
recipes = {
    "tokenize": (
        tokenizer,
        f"--lang en --txt_file {text} --label_file labels --mwt_json_file mwt.json --dev_txt_file {text} "
        f"--dev_label_file labels --dev_conll_gold {trees} --conll_file out.conllu --steps 100 --eval_steps 100 "
        "--hidden_dim 32 --emb_dim 16 --batch_size 8 --max_seqlen 100 --lr0 0.01 --dropout 0.1 --unit_dropout 0.05",
    ),
    "mwt": (
        mwt_expander,
        f"--lang en --train_file {trees} --eval_file {tokens} --gold_file {trees} --output_file out.conllu "
        "--num_epoch 10 --hidden_dim 32 --lr 0.01",
    ),
    "pos": (
        tagger,
        f"{files} {network} --composite_deep_biaff_hidden_dim 16 --max_steps 60 --eval_interval 60 --batch_size 16",
    ),
    "lemma": (lemmatizer, f"{files} --dict_only"),
    "depparse": (parser, f"{files} {network} --max_steps 80 --eval_interval 80 --batch_size 150 --no_checkpoint"),
}
english = {"lang_name": "English", "packages": {"default": dict.fromkeys(recipes, "tiny")}}
for processor, (module, flags) in recipes.items():
    saved = folder / "en" / processor
    module.main([*flags.split(), "--shorthand", "en_tiny", "--save_dir", str(saved), "--save_name", "tiny.pt", "--cpu"])
    english[processor] = {"tiny": {"md5": hashlib.md5((saved / "tiny.pt").read_bytes()).hexdigest()}}
(folder / "resources.json").write_text(json.dumps({"en": english}))
