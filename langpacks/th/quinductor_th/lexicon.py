"""Thai words, with how rare each is and its usual part of speech, from PyThaiNLP's data files."""

import json
import re
import sqlite3
import tomllib
from contextlib import closing
from functools import cache
from importlib.util import find_spec
from math import log
from pathlib import Path

from quinductor_core import QuinductorError

RARE = 15.0
"""The cost of a word that the corpus seldom or never has."""
# Few words are so short, but many pieces of foreign names are.
SHORT, SHORT_AND_RARE = 3, 13.0
LONGEST_WORD = 30

_WORD = re.compile(rf"[ก-ฯะ-ๅ็-์]{{2,{LONGEST_WORD}}}|ณ")
_ORCHID = {"VACT": "VERB", "VSTA": "VERB", "VATT": "ADJ", "ADVN": "ADV", "NCMN": "NOUN", "NPRP": "NOUN"}
_FUNCTION_CLASSES = (
    "connective",
    "joiner",
    "sequel",
    "leading",
    "trailing",
    "setting",
    "binding",
    "auxiliary",
    "verb",
    "small",
)


def _path(name: str) -> Path:
    """Find a data file without importing the library, which would make a folder in the user's home."""
    spec = find_spec("pythainlp")
    if spec is None or spec.origin is None:
        raise QuinductorError("Thai needs pythainlp. Run: pip install pythainlp")
    path = Path(spec.origin).with_name("corpus") / name
    if not path.is_file():
        raise QuinductorError(f"{path} is missing. Install the pack again, with its version of pythainlp.")
    return path


def _read(name: str) -> str:
    return _path(name).read_text("utf-8-sig")


def _wordnet() -> tuple[set[str], set[str]]:
    """Give the Thai WordNet's verbs and its nouns."""
    with closing(sqlite3.connect(f"{_path('wordnet_th.db').as_uri()}?immutable=1", uri=True)) as wordnet:
        query = "SELECT group_concat(li, char(10)) FROM word_synset WHERE synsetid GLOB ?"
        verbs, nouns = (set(wordnet.execute(query, [f"*{tag}"]).fetchone()[0].split("\n")) for tag in "vn")
    return verbs, nouns


class Lexicon:
    """`costs` has each word's negative log chance, and `classes` the lists of `lexicon.toml`."""

    def __init__(self) -> None:
        own = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
        self.classes = {name: frozenset(words.split()) for name, words in own["classes"].items()}
        cells = "\t".join(_read("tnc_freq.txt").splitlines()).split("\t")
        counts = dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
        total, phrase = log(sum(counts.values())), re.compile(own["phrases"], re.VERBOSE)
        self.costs: dict[str, float] = {}
        for word in filter(_WORD.fullmatch, _read("words_th.txt").splitlines()):
            if not phrase.fullmatch(word):
                cost = min(RARE, total - log(counts.get(word, 1)))
                self.costs[word] = cost + 2 * (len(word) <= SHORT and cost > SHORT_AND_RARE)
        names = (name for sex in ("female", "male") for name in _read(f"person_names_{sex}_th.txt").split())
        self.first_names = frozenset(filter(_WORD.fullmatch, names)).difference(self.costs)
        self.costs |= {name: RARE + 1 for name in self.first_names if not phrase.fullmatch(name)}
        for word in frozenset().union(*self.classes.values()):
            if _WORD.fullmatch(word):
                self.costs[word] = min(self.costs.get(word, RARE), own["listed_cost"])
        self._prefixes = tuple(self.classes["prefix"])
        self.function_words = frozenset().union(*(self.classes[name] for name in _FUNCTION_CLASSES))
        verbs, nouns = _wordnet()
        apart = (self.classes[name] for name in ("other", "determiner", "time", "unit", "label", "prefix"))
        self.never_in_terms = self.function_words.union(own["apart"].split(), verbs - self.classes["noun"], *apart)
        orchid = json.loads(_read("pos_orchid_unigram.json"))
        self._tags = dict.fromkeys(verbs - nouns, "VERB")
        self._tags |= {word: _ORCHID[tag] for word, tag in orchid.items() if tag in _ORCHID}
        self._tags |= json.loads(_read("pos_tud_unigram.json"))
        for name in ("noun", "verb"):
            self._tags |= dict.fromkeys(self.classes[name], name.upper())

    def is_name(self, word: str) -> bool:
        """Tell whether a Thai word is a first name, or none of the dictionary's."""
        return word in self.first_names or (word not in self.costs and not word.startswith(self._prefixes))

    def tag(self, word: str) -> str:
        """Give a word's usual tag. A compound that no treebank has takes that of its first part."""
        if word[0].isdigit():
            return "NUM"
        if not word[0].isalpha():
            return "PUNCT"
        if word.startswith(self._prefixes) and word not in self._tags:
            return "NOUN"
        if word in self._tags or self.is_name(word):
            return self._tags.get(word, "NOUN")
        firsts = (word[:end] for end in range(len(word) - 2, 1, -1) if word[end:] in self.costs)
        return "VERB" if next((self._tags[one] for one in firsts if one in self._tags), "") == "VERB" else "NOUN"


@cache
def lexicon() -> Lexicon:
    """Load the lexicon, once."""
    return Lexicon()
