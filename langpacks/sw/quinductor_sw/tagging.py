"""Tells each word's class from its form. Swahili's verbs and modifiers show theirs in their prefixes."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from quinductor_core import Tree, Word

_FORMS = tomllib.loads(Path(__file__).with_name("forms.toml").read_text("utf-8"))
_LISTS = {name: frozenset(words.split()) for name, words in _FORMS["lists"].items()}
# A word in two lists has the first one's tag.
_CLOSED = {tuple(one.split("_")): tag for tag, words in reversed(_FORMS["tags"].items()) for one in words.split()}
_LONGEST = max(map(len, _CLOSED))
_TIMES = _LISTS["times"] | _LISTS["months"]


def _any(name: str) -> str:
    return f"(?:{'|'.join(sorted(_LISTS[name]))})"


_SUBJECT = "(?P<subject>ni|tu|wa|li|ya|ki|vi|zi|ku|pa|u|a|i|m)"
_RELATIVE = "(?:ye|o|yo|lo|cho|vyo|zo|po|ko|mo)"
_FINITE = re.compile(
    rf"{_SUBJECT}(?:(?P<bound>li|na|taka|si)(?!{_any('false_relatives')})(?P<relative>{_RELATIVE})"
    r"|(?P<tense>ngali|nge|mesha|li|na|ta|me|ka|ki))(?P<stem>.{2,})"
)
_DENIED = re.compile(
    r"ha(?:wa|tu|li|ya|ki|vi|zi|pa|i|u|m)?(?:ku|kw|ja|nge|ta).{2,}(?:[aiue]|[pkm]o)|ha(?:wa|tu|li|ya|ki|vi|zi|i|u).{3,}i"
    r"|ha(?:wa|tu|li|ya|ki|vi|zi|ku|pa|i|u)?(?:na|po|ko|mo)|si(?:ku|ja|ta).{3,}a|sina|(?:ha|si)(?:wezi|jui|pendi|taki|oni)"
)
_BEING = re.compile(r"(?P<subject>ni|tu|wa|li|ya|ki|vi|zi|ku|pa|yu|u|a|i)(?P<stem>na|ko|po|mo)")
_BEING_RELATIVE = re.compile(rf"{_SUBJECT}(?:li|si){_RELATIVE}(?:po|ko|mo)?")
_PRESENT_RELATIVE = re.compile(rf"{_SUBJECT}(?:itwa|fuata|ishi){_RELATIVE}")
_SUBJUNCTIVE = re.compile(r"(?:ni|tu|wa|li|ya|ki|vi|zi|u|a|i)(?:.{2,}|w)e")
_VERB_END = re.compile(rf".*(?:a|{_any('loans')})")
_CONNECTIVE = re.compile("wa|ya|la|cha|vya|za|mwa|pa|(?:w|y|l|ch|vy|z|mw)enye")
_POSSESSIVE = re.compile("(?:w|y|l|ch|vy|z|mw|p)(?:angu|ako|ake|etu|enu|ao)")
_QUANTIFIER = re.compile(
    "(?:w|y|l|ch|vy|z)(?:ote|enyewe)|mwenyewe|(?:ye|wo|yo|lo|cho|vyo|zo)(?:y|w|l|ch|vy|z)ote"
    "|(?:mw|we|m|j|me|k|v|ny|z|ch)(?:ingi|ingine|engine)|(?:we|me)(?:ngi|ngine)|lingine|(?:wa|mi|ma|vi)?(?:ngapi|chache)"
)
_NUMBER = re.compile(r"(?:m|ki)moja|(?:wa|mi|ma|vi)(?:wili|tatu|nne|tano|nane)|\d[\d.,:/-]*")
_ADJECTIVE = re.compile(rf"(?:m|wa|mi|ma|ki|vi|pa){_any('adjective_stems')}|(?:mw|w|my|m|ch|vy){_any('vowel_stems')}")
# These prefixes start many nouns too, so the word must also end as a verb does.
_AMBIGUOUS = re.compile("u|ki|vi|m|pa|ku|wa(?:na|ta|ka|ki)|ni|tu")
_TENSES = {"li": "Past", "ka": "Past", "me": "Past", "mesha": "Past", "na": "Pres", "ta": "Fut", "taka": "Fut"}
_PASSIVE = re.compile(".*[^nkm]wa|.*(?:[aeiou][nkm]wa)")
_ACTIVE = re.compile(".*(?:kuwa|huwa|nywa|elewa|chelewa|lowa|chukuwa)")
NOMINAL = ("NOUN", "PROPN")


@dataclass(eq=False, slots=True)
class Node:
    """A word whose place in the tree is being settled. `parts` are the later words of its set phrase."""

    word: Word
    tag: str
    lemma: str
    features: dict[str, str] = field(default_factory=dict)
    head: "Node | None" = None
    relation: str = "root"
    parts: list["Node"] = field(default_factory=list)

    def __getitem__(self, feature: str) -> str:
        return self.features.get(feature, "")

    @property
    def is_relative_pronoun(self) -> bool:
        """Whether it is "ambaye" or the like."""
        return self.tag == "PRON" and self.lemma.startswith("amba")

    def under(self, head: "Node", relation: str) -> None:
        """Make it a dependent."""
        self.head, self.relation = head, relation

    def as_word(self) -> Word:
        """Give the finished word."""
        feats = "|".join(f"{name}={value}" for name, value in sorted(self.features.items()) if value)
        head = self.head.word.id if self.head else 0
        return replace(self.word, upos=self.tag, lemma=self.lemma, feats=feats, head=head, deprel=self.relation)


def _opens(tree: Tree, word: Word) -> bool:
    """Tell whether a word may have its capital from its place alone."""
    if word.id == 1:
        return True
    before = tree.words[word.id - 2]
    return before.form in ":.!?“‘" or (before.form in "\"'" and before.end == word.start)


def names_in(trees: Sequence[Tree]) -> set[str]:
    """Give the forms that mostly have a capital inside sentences."""
    inside = Counter(word.form for tree in trees for word in tree.words if not _opens(tree, word))
    return {form for form, count in inside.items() if form[:1].isupper() and count > inside[form.lower()]}


def _finite(found: re.Match[str]) -> dict[str, str]:
    tense, relative = found["tense"] or found["bound"], found["relative"]
    features = {"VerbForm": "Fin", "Subject": found["subject"], "Tense": _TENSES.get(tense, ""), "Stem": found["stem"]}
    if relative:
        link = "If" if (tense, relative) == ("si", "po") else "When" if relative == "po" else "Relative"
        return features | {"Link": link}
    mood = "Cnd" if tense.startswith("ng") else ""
    return features | {"Link": "While" * (tense == "ki"), "Mood": mood, "Aspect": "Next" * (tense == "ka")}


def _verb(form: str, parsed: bool, wished: bool) -> dict[str, str] | None:
    """Give a verb's features. `parsed` tells that the parser takes it for one, and `wished` that "ili" came before."""
    if form in _LISTS["no_verbs"] or form in _TIMES:
        return None
    if _DENIED.fullmatch(form):
        return {"VerbForm": "Fin", "Polarity": "Neg", "Stem": form}
    if form != "kina" and (found := _BEING.fullmatch(form)):
        stem = "kuwa_na" if found["stem"] == "na" else "kuwapo"
        return {"VerbForm": "Fin", "Tense": "Pres", "Subject": found["subject"].replace("yu", "a"), "Stem": stem}
    if _PRESENT_RELATIVE.fullmatch(form):
        return {"VerbForm": "Fin", "Link": "Relative", "Stem": form}
    if _BEING_RELATIVE.fullmatch(form) and form != "kilimo":
        return {"VerbForm": "Fin", "Link": "Relative", "Stem": "kuwa"}
    ends = _VERB_END.fullmatch(form)
    if found := _FINITE.fullmatch(form):
        ends = ends or re.fullmatch("kuwe[pkm]o", found["stem"])
        unsure = _AMBIGUOUS.match(form) and not (found["relative"] and len(found["stem"]) > 3)
        # "Kutaka" is an infinitive, and "mlima" a noun.
        other = found["subject"] in ("ku", "m") and not re.match("kuw|toke|wez|zuk", found["stem"])
        if (ends or (not unsure and form[-1] in "iue")) and not other:
            return _finite(found)
    if re.fullmatch("hu.{2,}", form) and (ends or parsed):
        return {"VerbForm": "Fin", "Aspect": "Hab", "Tense": "Pres", "Stem": form[2:]}
    if re.fullmatch("ku.{2,}|kw[ei].{3,}", form) and (ends or (parsed and len(form) > 6)):
        return {"VerbForm": "Inf", "Stem": form if form == "kuwa" else form[2:]}
    if _SUBJUNCTIVE.fullmatch(form) and (wished or parsed or re.match("a|zi|ya|wasi|.{1,2}we$", form)):
        return {"VerbForm": "Fin", "Mood": "Sub", "Stem": form}
    return None


def _modifier(form: str) -> tuple[str, dict[str, str]] | None:
    if _CONNECTIVE.fullmatch(form) or form == "mwenye":
        return "ADP", {"Connective": "Yes"}
    if _POSSESSIVE.fullmatch(form):
        return "DET", {"Poss": "Yes"}
    if _QUANTIFIER.fullmatch(form):
        return "DET", {}
    if _NUMBER.fullmatch(form):
        return "NUM", {"NumType": "Card"}
    return ("ADJ", {}) if _ADJECTIVE.fullmatch(form) else None


def _open_class(node: Node, before: Node | None, capital: bool, named: bool, wished: bool) -> None:
    """Tag a word that is in no list. `capital` tells that it has one inside its sentence."""
    form, word = node.lemma, node.word
    modifier = _modifier(form)
    verb = None if capital or named else _verb(form, word.upos == "VERB", wished)
    governed = before and before["Connective"] and verb and verb["VerbForm"] == "Fin" and not verb.get("Link")
    if modifier and not (capital and modifier[0] != "NUM"):
        node.tag, node.features = modifier
    elif verb and not governed:
        passive = _PASSIVE.fullmatch(form) and not _ACTIVE.fullmatch(form)
        node.tag, node.features = "VERB", verb | {"Voice": "Pass" if passive else "Act"}
        node.lemma = node.features.pop("Stem")
    else:
        node.tag = "PROPN" if capital or named else "NOUN"
        node.lemma = word.form if node.tag == "PROPN" else form
        node.features = dict(one.split("=") for one in word.features if one.startswith(("Guess=", "Sure=")))
        if form in _TIMES and not (form == "juma" and node.tag == "PROPN"):
            node.features |= {"Role": "Time", "Guess": "Time", "Month": "Yes" * (form in _LISTS["months"])}
        elif node.tag == "NOUN" and re.fullmatch(".{3,}ni", form) and form not in _LISTS["no_places"]:
            node.features["Role"] = "Place"
        elif form in _LISTS["titles"]:
            node.features |= {"Role": "Title", "Guess": "Person"}


def _is_first_name(tree: Tree, word: Word) -> bool:
    """Tell whether a sentence's first word is a name, though the text has it nowhere else."""
    after = tree.words[word.id : word.id + 1]
    if word.form.lower() in _TIMES - {"juma"} or _verb(word.form.lower(), False, False):
        return False
    return word.upos == "PROPN" and any(one.form[:1].isupper() or _FINITE.match(one.form) for one in after)


def tagged(tree: Tree, names: Collection[str]) -> list[Node]:
    """Give a sentence's words with their tags and features. A set phrase's later words hang from its first."""
    nodes = [Node(word, "", word.form.lower()) for word in tree.words]
    forms = [node.lemma for node in nodes]
    before: Node | None = None
    wished = False
    for at, node in enumerate(nodes):
        if node.head:
            continue
        word, opens = node.word, _opens(tree, node.word)
        capital = word.form[:1].isupper() and not opens
        phrases = (tuple(forms[at : at + length]) for length in range(_LONGEST, 0, -1))
        phrase = next((one for one in phrases if one in _CLOSED), ())
        if not any(letter.isalnum() for letter in word.form):
            node.tag = "SYM" if word.form in "%$£€°" else "PUNCT"
        elif phrase and not (capital and _CLOSED[phrase] in ("ADJ", "NUM")):
            node.tag, node.lemma, node.parts = _CLOSED[phrase], "_".join(phrase), nodes[at + 1 : at + len(phrase)]
            for part in node.parts:
                part.tag = "ADV" if node.tag == "ADV" else "ADP"
                part.under(node, "fixed")
        else:
            named = opens and word.form[:1].isupper() and (word.form in names or _is_first_name(tree, word))
            _open_class(node, before, capital, named, wished)
        if node.lemma == "huko" and any(one.word.form[:1].isupper() for one in nodes[at + 1 : at + 2]):
            node.tag = "ADP"
        wished = node.lemma == "ili" or (wished and node.tag != "VERB")
        before = node
    if not any(node.tag == "AUX" or node["VerbForm"] == "Fin" for node in nodes):
        for node in nodes:
            node.features["Verbless"] = "Yes"
    return nodes
