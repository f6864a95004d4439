"""The `portuguese` segmenter: contractions and clitics are words of their own, as in the Bosque treebank."""

import re
import unicodedata
from itertools import pairwise

from quinductor_adapters import SimpleSegmenter
from quinductor_core import Token


def _inflected(*stems: str) -> list[str]:
    return [stem + ending for stem in stems for ending in ("a", "as", "e", "es")]


_ARTICLES = ["o", "a", "os", "as"]
_DISTANT = [*_inflected("aquel"), "aquilo"]
_FUSING = [*_ARTICLES, *_DISTANT, *_inflected("el", "est", "ess"), "isto", "isso"]
_FUSING += ["um", "uma", "uns", "umas", "outro", "outra", "outros", "outras"]
_CONTRACTIONS = {
    **{f"d{word}": ("de", word) for word in (*_FUSING, "aqui", "aí", "ali")},
    **{f"n{word}": ("em", word) for word in _FUSING},
    **{f"pel{word}": ("por", word) for word in _ARTICLES},
    **{f"à{word[1:]}": ("a", word) for word in ("a", "as", *_DISTANT)},
    "ao": ("a", "o"),
    "aos": ("a", "os"),
}

_PRONOUN = r"me|te|se|[nv]os|lhes?|(?:[lnmt]|lh)?[oa]s?"
_ENCLITIC = re.compile(rf"(\w+)((?:-(?:{_PRONOUN})){{1,2}})", re.IGNORECASE)
_MESOCLITIC = re.compile(rf"(\w+)-({_PRONOUN})-(ei|ás?|emos|ão|ia[sm]?|íamos)", re.IGNORECASE)
# "Nos" is "em os" before a plural, a number or a name, and "us" before a verb.
_PLURAL = re.compile(r"[\dA-ZÀ-Ý\W].*|.*s|quatro|cinco|sete|oito|nove|dez|.*ze|vinte|.*[ie]nta|cem|mil")
_OUR_VERB = re.compile(r"(?!(?:últ|próx|mín|máx|ót|pr)imos|ramos|extremos).*[aei]mos|f?[eêi]z|p[ôõ]e?s|quis")
# After these, "pelo" is hair.
_BEFORE_A_NOUN = re.compile(r"[dn]?os?|aos?|um|uns|[st]eus?|meus?|cujos?|de|com|sem|t[eê]m|muitos?", re.IGNORECASE)
_SPACED_NUMBER = r"(?<![\d.,])\d{1,3}(?:[ \u00a0\u202f]\d{3}){1,5}(?!\w|[.,]\d)"
_WHOLE = re.compile(rf"{_SPACED_NUMBER}|\b(?:R|US)\$|\b[ad]\. ?C\.|\.\.\.|--")
_UNSPACED_END = re.compile(r'(?<=[a-zà-ÿ"”][.!?])(?=["“][A-ZÀ-Ý])|(?<=[a-zà-ÿ]{4}[.!?])(?=[A-ZÀ-Ý][a-zà-ÿ]*,? )')


def _is_contraction(form: str, before: str, after: str) -> bool:
    if form.isupper() and len(form) > 1 and not (before.isupper() or after.isupper()):
        return False
    if form.lower() == "nos":
        return bool(_PLURAL.fullmatch(after)) and not _OUR_VERB.fullmatch(after)
    if form.lower() in ("pelo", "pelos"):
        return not (_BEFORE_A_NOUN.fullmatch(before) or after in ("", ".", ",", ";", "e"))
    return True


def _words(form: str, before: str, after: str) -> tuple[str, ...]:
    if (parts := _CONTRACTIONS.get(form.lower())) and _is_contraction(form, before, after):
        return parts[0].capitalize() if form[0].isupper() else parts[0], parts[1]
    if found := _MESOCLITIC.fullmatch(form):
        return found[1] + found[3], found[2]
    if (found := _ENCLITIC.fullmatch(form)) and not found[1].isdigit() and not found[2].istitle():
        return found[1], *found[2].split("-")[1:]
    return (form,)


class PortugueseSegmenter(SimpleSegmenter):
    """Reads "no" as "em o" and "chama-se" as "chama se", and keeps "12 000", "a.C." and "R$" whole."""

    def sentences(self, paragraph: str) -> list[tuple[int, int]]:
        """Also split where a quotation or a capital follows a stop with no space."""
        spans: list[tuple[int, int]] = []
        for start, end in super().sentences(paragraph):
            cuts = (found.start() for found in _UNSPACED_END.finditer(paragraph, start + 1, end))
            spans += pairwise([start, *cuts, end])
        return spans

    def tokens(self, sentence: str) -> list[Token]:
        """Give each token its syntactic words."""
        inside = {at for found in _WHOLE.finditer(sentence) for at in range(found.start() + 1, found.end())}
        spans: list[tuple[int, int]] = []
        for token in super().tokens(sentence):
            spans.append((spans.pop()[0] if token.start in inside else token.start, token.end))
        forms = ["", *(unicodedata.normalize("NFC", sentence[start:end]) for start, end in spans), ""]
        return [Token(*span, _words(forms[at + 1], forms[at], forms[at + 2])) for at, span in enumerate(spans)]
