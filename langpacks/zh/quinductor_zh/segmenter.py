"""The `jieba` segmenter: jieba's words, with the function words cut off that the treebanks keep apart."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any

from quinductor_adapters import SimpleSegmenter
from quinductor_core import QuinductorError, Token
from quinductor_zh.script import HAN, simplified

NUMERAL = "[零〇一二两三四五六七八九十百千万亿几半数多]"
CLASSIFIER = (
    "(?:个|种|只|条|座|位|名|块|根|张|片|件|场|次|类|家|所|棵|颗|本|部|项|门|层|台|辆|艘|枚|把|顶|批|群|套|份|封|头|匹|段"
    "|包|道|节|支|间|双|堆|幅|篇|首|届|年|月|日|天|岁|米|元|人|倍|吨|世纪|小时|分钟|公里|千米)"
)
# A quotation or a bracket, whose stops end no sentence.
_ENCLOSED = re.compile(r"“[^“”]{0,300}”|「[^「」]{0,300}」|《[^《》]{0,80}》|（[^（）]{0,300}）|\([^()]{0,300}\)")
_SPEECH_END = re.compile(r"[。！？!?…][’』]?[”」]$")
# What follows a speech and says whose it is.
_SPEECH_TAG = re.compile(r"[，,。]|[^，。：:“「]{0,14}[说說问問道喊答叫想][。，]")
_OUTSIDE_HAN = re.compile(
    r"\d+(?:[.,]\d+)*[%％]?[万亿]*|[A-Za-zÀ-ɏͰ-Ͽ][A-Za-zÀ-ɏͰ-Ͽ\d]*(?:[-.'+][A-Za-z\d]+)*|——|…+|\S"
)
# The dictionary has these as one word. Each group is a word of the treebanks.
_SEVERAL = [
    re.compile(pattern)
    for pattern in (
        f"(第?{NUMERAL}+)({CLASSIFIER})",
        f"([这那每])({NUMERAL})({CLASSIFIER})",
        "(这|那|就|都|也|而|则|便|正|却|仍|不|他|她|它|我)(是)",
        "(被)(.+[为作成])",
        "(是)(因为|由于|指|从|由|在)",
        "(不)(能|会|再|要|用|想|肯|敢|够|到|可|必|需|愿)",
        "(很|最|更|太|较)([大小多少高低长短好难强快远早])",
        "(他|她|它|我|你)(的|用|把|在|说|会|要|想|就|也|还|却|将|都)",
        "(.*[^为除罢不得])(了)",
        "([^随沿接朝本跟顺为向]|.*[^味随])(着)",
        "(会|将|还|也|就|都|能|可|要|并|但|而|则)(在|把|将|会|向|被|给|对|以|从|由|能|要|用|使)",
    )
]
_WHOLE = frozenset(
    [
        "一部分",
        "很多",
        "更多",
        "当然了",
        "除了",
        "零件",
        "千万",
        "万一",
        "多种",
        "多年",
        "多次",
        "一道",
        "数位",
        "可能",
        "可以",
        "将要",
        "能用",
        "要把",
        "千米",
    ]
)
# A word that jieba has only guessed may have taken a function word in.
_GUESSED = [re.compile("([从在成有只把被对给向用与是不也就都又还却])(.+)"), re.compile("(.+)([为是在把和与说])")]


@cache
def _jieba() -> Any:
    try:
        import rjieba
    except ImportError:
        raise QuinductorError("Chinese needs rjieba. Run: pip install rjieba") from None
    return rjieba


def is_listed_verb(word: str) -> bool:
    """Tell whether jieba's dictionary has a word as a verb, and not also as a noun."""
    return bool(_jieba().tag(word, False) == [(word, "v")])


def _pieces(word: str) -> tuple[str, ...]:
    patterns = () if word in _WHOLE or not word[1:] else _SEVERAL if _jieba().has_word(word) else _SEVERAL + _GUESSED
    return next((one.groups() for pattern in patterns if (one := pattern.fullmatch(word))), (word,))


class JiebaSegmenter(SimpleSegmenter):
    """Finds words with jieba, in the simplified spelling, which is also what the parser is given."""

    def sentences(self, paragraph: str) -> list[tuple[int, int]]:
        """Split at the stops outside quotation marks and brackets, and after a speech that no speaker follows."""

        def masked(found: re.Match[str]) -> str:
            closes = _SPEECH_END.search(found[0]) and not _SPEECH_TAG.match(paragraph, found.end())
            return "〓" * (len(found[0]) - 1) + ("。" if closes else "〓")

        # A sentence may begin with a word in small Latin letters.
        return super().sentences(re.sub("[a-z]", "X", _ENCLOSED.sub(masked, paragraph)))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        at = 0
        while found := _OUTSIDE_HAN.search(text, at):
            if run := HAN.match(text, found.start()):
                ends = [run.start()]
                for piece in (piece for word in _jieba().cut(run[0]) for piece in _pieces(word)):
                    ends.append(ends[-1] + len(piece))
                yield from pairwise(ends)
            else:
                yield found.span()
            at = (run or found).end()

    def tokens(self, sentence: str) -> list[Token]:
        """Give the words. A number, and a word in another script, is one token."""
        text = simplified(sentence)
        return [Token(start, end, (text[start:end],)) for start, end in self._spans(text)]
