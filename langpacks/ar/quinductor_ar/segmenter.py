"""The `clitics` segmenter: the UDPipe tokenizer's cuts, corrected where spelling or word counts contradict them."""

import re
from collections.abc import Mapping
from itertools import pairwise

from quinductor_adapters import UDPipeSegmenter
from quinductor_core import LanguagePack, Token

_WORD = re.compile("[ء-ي]{2,}")
_TATWEEL = "ـ"
# What may be written together with a word, before it and after it.
_PROCLITICS = re.compile("أ?[وف]?(?:[بلكس]ـ*)?")
_ENCLITIC = re.compile("هما|ها|هم|هن|ه|كما|كم|كن|ك|نا|ني|ي|ما|من")
_PRONOUN = re.compile("(?:هما|ها|هم|هن|ه)$")
# What starts with the article, or is shaped like a verb in the present or the plural.
_NOUN_OR_VERB = re.compile("ال...|[يت]...|...+وا$")
# How a stem's last letter is spelt when no pronoun follows.
_UNATTACHED = {"ت": "ة", "ئ": "ء", "ؤ": "ء", "ا": "ى"}


def _may_cut(word: str, at: int) -> bool:
    """Tell whether a clitic could end or start here. A tatweel belongs to its word, unless it stands for a dash."""
    before, after = word[:at], word[at:]
    if after.startswith(_TATWEEL):
        return after == _TATWEEL and len(before) > 3
    return before == _TATWEEL or bool(_PROCLITICS.fullmatch(before.lstrip(_TATWEEL)) or _ENCLITIC.fullmatch(after))


class Lexicon:
    """Judges a word's cuts by how often its parts are words of their own."""

    def __init__(self, counts: Mapping[str, int]) -> None:
        self._counts = counts

    def _with_article(self, word: str) -> int:
        """Count a word's uses after the article, which no clitic can follow."""
        return sum(self._counts.get(prefix + word, 0) for prefix in ("ال", "وال", "بال", "لل"))

    def _uses(self, word: str) -> int:
        return self._counts.get(word, 0) + self._with_article(word)

    def _as_host(self, stem: str) -> int:
        return sum(map(self._uses, {stem, stem[:-1] + _UNATTACHED.get(stem[-1:], stem[-1:])}))

    def _opens_with_clitic(self, word: str, proposed: bool) -> bool:
        letter, rest = word[0], word[1:]
        if letter == "س":
            return proposed and rest[0] in "يتنأ" and len(rest) > 3 and not self._with_article(word)
        if letter not in "وفبل" or word.startswith("لل") or _PRONOUN.fullmatch(rest):
            return proposed
        apart, defined = self._as_host(_PRONOUN.sub("", rest)) + self._uses(rest), self._with_article(word)
        if _NOUN_OR_VERB.match(rest) and letter in "وف" and not defined and self._uses(word) <= 2 + 4 * apart:
            return proposed or letter == "و" or rest.startswith("ال")
        if proposed:
            unknown = apart == 0 and self._uses(word) >= 2 + 2 * (letter == "و")
            return rest.startswith("ال") or not (unknown or 4 * defined > apart or (len(rest) < 3 and apart < 20))
        whole = self._uses(word)
        return letter in "وف" and not defined and apart > (whole if len(rest) > 3 else 4 * whole + 4)

    def corrected(self, word: str, cuts: set[int]) -> set[int]:
        """Give the places where a word is cut, from those that the tokenizer proposes."""
        cuts = cuts | {1} if self._opens_with_clitic(word, 1 in cuts) else cuts - {1}
        if pronoun := _PRONOUN.search(word):
            at = pronoun.start()
            stem = word[max((cut for cut in cuts if cut < at), default=0) : at]
            if stem.startswith("ال") and len(stem) > 3:
                return cuts - {at}
            if len(stem) > 2 and self._as_host(stem) > 1 + 4 * self._with_article(stem + pronoun[0]):
                return cuts | {at}
        return cuts


class CliticSegmenter(UDPipeSegmenter):
    """Gives each clitic as a token of its own, as the Arabic PUD treebank does."""

    def __init__(self, pack: LanguagePack) -> None:
        super().__init__(pack)
        lines = (line.split() for line in (pack.folder / "words.txt").read_text(encoding="utf-8").splitlines())
        self._lexicon = Lexicon({word: int(number) for word, number in lines})

    def tokens(self, sentence: str) -> list[Token]:
        """Tokenize, and then correct the cuts inside each word."""
        cuts = {at for token in super().tokens(sentence) for at in (token.start, token.end)}
        for word in _WORD.finditer(sentence):
            inside = set(range(word.start() + 1, word.end()))
            own = {at - word.start() for at in cuts & inside}
            if len(word[0]) > 2:
                own = self._lexicon.corrected(word[0], own)
            cuts = cuts - inside | {word.start() + at for at in own if _may_cut(word[0], at)}
        spans = pairwise(sorted(cuts))
        return [Token(start, end, (sentence[start:end],)) for start, end in spans if sentence[start:end].strip()]
