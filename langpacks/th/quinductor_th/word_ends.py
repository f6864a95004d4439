"""Cuts text into words: the likeliest row of dictionary words, with what is left over as names."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import inf

from quinductor_th.lexicon import LONGEST_WORD, RARE, SHORT, SHORT_AND_RARE, Lexicon

# What a word that the dictionary lacks costs, and each of its letters.
UNKNOWN, UNKNOWN_LETTER = 9.0, 3.3
# A term has at most so many words.
LONGEST_TERM = 3

_LETTER = "[ก-ฯะ-ฺเ-ๅ็-๎]"
_BARE_WORD = re.compile(rf"{_LETTER}+")
_ABBREVIATION = r"(?:เม\.ย|มี\.ค|มิ\.ย|(?:[ก-ฮ]\.){1,3}[ก-ฮ])\.|(?<![ก-๎])[ก-ฮ]{1,4}\.(?!\.)|ดร\."
_KING = rf"(?:พระบาท)?สมเด็จพระ{_LETTER}{{0,25}}?(?:เจ้าอยู่หัว|มหาราช)"
_TOKEN = re.compile(
    rf"{_ABBREVIATION}|{_KING}|(?P<thai>(?:(?!{_ABBREVIATION}|{_KING}){_LETTER})+)"
    r"|\d+(?:[.,:]\d+)*|[^\W\d_ก-๛][^\W_ก-๛]*(?:[-'’][^\W_ก-๛]+)*|[^\s\u200b]"
)
# No word ends after a vowel that needs a consonant, or before a dependent sign or a silenced letter.
_BOUNDARY = re.compile(r"(?<![เ-ไัื])(?<![ัื][่-๋])(?![ฯะ-ฺๅ็-๎]|[ก-ฮ][ิุ]?์)|\Z|\A")


# Each run is cut twice: to find the sentences, and then for their tokens.
@lru_cache(maxsize=8192)
def _likeliest(run: str, lexicon: Lexicon) -> tuple[int, ...]:
    """Give the places where the words of some letters begin and end."""
    places = [found.start() for found in _BOUNDARY.finditer(run)]
    best = {0: (0.0, 0)}
    for number, end in enumerate(places[1:], 1):
        least = inf, places[number - 1]
        for start in places[max(0, number - LONGEST_WORD) : number]:
            word = run[start:end]
            cost = lexicon.costs.get(word) or UNKNOWN + UNKNOWN_LETTER * max(end - start, SHORT)
            # A conjunction parts two names, however odd they are.
            if cost > RARE and "และ" in word:
                cost += UNKNOWN
            if (total := best[start][0] + cost) < least[0]:
                least = total, start
        best[end] = least
    cuts = [len(run)]
    while cuts[-1]:
        cuts.append(best[cuts[-1]][1])
    return tuple(reversed(cuts))


def _with_whole_names(run: str, cuts: Sequence[int], lexicon: Lexicon) -> list[int]:
    """Join the scraps that a foreign name falls into."""
    costs = [(lexicon.costs.get(run[start:end], inf), end - start) for start, end in pairwise(cuts)]
    scraps = [cost == inf or (length <= SHORT + 1 and cost > SHORT_AND_RARE - 2) for cost, length in costs]
    odd = [cost >= RARE for cost, _ in costs]
    inner = (at for at in range(1, len(costs)) if not (scraps[at - 1] and scraps[at] and (odd[at - 1] or odd[at])))
    return [0, *(cuts[at] for at in inner), len(run)]


def _with_compounds(run: str, cuts: list[int], lexicon: Lexicon) -> Iterator[int]:
    """Join a prefix to its word, and a title to its name."""
    previous, naming = "", False
    for start, end in pairwise(cuts):
        word = run[start:end]
        is_plain = word not in lexicon.function_words
        is_verb = lexicon.tag(word) == "VERB" and lexicon.costs.get(word, RARE) < SHORT_AND_RARE
        naming = is_plain and (previous in lexicon.classes["title"] or (naming and not is_verb))
        if not (naming or (is_plain and previous in lexicon.classes["prefix"])):
            yield start
        previous = word
    yield len(run)


def word_spans(text: str, lexicon: Lexicon) -> Iterator[tuple[int, int]]:
    """Give each word, number and mark."""
    for found in _TOKEN.finditer(text):
        if run := found["thai"]:
            cuts = _with_whole_names(run, _likeliest(run, lexicon), lexicon)
            yield from pairwise(found.start() + cut for cut in _with_compounds(run, cuts, lexicon))
        else:
            yield found.span()


def _is_part_of_a_term(word: str, lexicon: Lexicon) -> bool:
    return _BARE_WORD.fullmatch(word) is not None and word not in lexicon.never_in_terms


def _extends(term: list[str], word: str, lexicon: Lexicon) -> bool:
    """Tell whether a word goes on with a term, which is a noun with the nouns, names and adjectives after it."""
    if len(term) == LONGEST_TERM or lexicon.tag(term[0]) != "NOUN" or lexicon.tag(term[-1]) == "ADJ":
        return False
    if not (_is_part_of_a_term(term[0], lexicon) and _is_part_of_a_term(word, lexicon)):
        return False
    # An action's noun takes an object, and a person's name is never part of a term.
    if term[0].startswith("การ") or word.startswith(tuple(lexicon.classes["title"] | lexicon.classes["prefix"])):
        return False
    return lexicon.tag(word) in ("NOUN", "PROPN", "ADJ") and not lexicon.is_name(term[0])


def term_spans(text: str, lexicon: Lexicon) -> list[tuple[int, int]]:
    """Give the words, with each term of several as one."""
    spans: list[tuple[int, int]] = []
    term: list[str] = []
    for start, end in word_spans(text, lexicon):
        if spans and spans[-1][1] == start and _extends(term, text[start:end], lexicon):
            spans[-1] = spans[-1][0], end
            term.append(text[start:end])
        else:
            spans.append((start, end))
            term = [text[start:end]]
    return spans
