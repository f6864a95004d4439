"""Repairs that make phrases whole. A head follows what depends on it."""

import re
from itertools import pairwise

from quinductor_tr.forms import IN_A_PHRASE, NOUNS, OPENERS, is_bare_noun
from quinductor_tr.sketch import Node, Sketch

_ENDINGS = {
    "Acc": ("ı", "i", "u", "ü"),
    "Dat": ("a", "e"),
    "Loc": ("da", "de", "ta", "te", "ki"),
    "Abl": ("dan", "den", "tan", "ten"),
    "Gen": ("ın", "in", "un", "ün"),
}
_MONTHS = frozenset({
    "ocak", "şubat", "mart", "nisan", "mayıs", "haziran", "temmuz", "ağustos", "eylül", "ekim", "kasım", "aralık",
})  # fmt: skip
_LEANING = frozenset({"da", "de", "bile", "için", "gibi", "olarak", "göre"})


def check_cases(sketch: Sketch) -> None:
    """Take back a case whose ending a word lacks, and find no subject in a word that has one."""
    for node in (one for one in sketch.nodes if one.tag in NOUNS):
        ending = _ENDINGS.get(node.features.get("Case", ""))
        if ending and not node.lower.endswith(ending):
            node.features["Case"] = "Nom"
        elif node.relation == "nsubj" and node.has("Case", "Loc", "Abl") and re.search("[dt][ae]n?$", node.lower):
            node.relation = "obl"


def end_names_in_their_heads(sketch: Sketch) -> None:
    """Let the last word of a name or a date head it, since that has the ending."""
    for node, following in pairwise(sketch.nodes):
        day = node.form.isdigit() and len(node.form) < 3 and following.lower in _MONTHS
        dated = day or (node.lower in _MONTHS and following.form[:4].isdigit() and len(following.form) > 3)
        named = following.relation == "flat" and following.tag in NOUNS
        cut = node.tag == following.tag == "PROPN" and node.relation == following.relation == "nsubj"
        if dated or (named and following.head in list(node.upwards())) or (cut and is_bare_noun(node)):
            first = following.head if following.head and following.relation == "flat" else node
            for child in sketch.children(first):
                if child is not following and child.relation != "flat":
                    child.attach(following)
            first.attach(following, "flat")


def end_compound_verbs_in_their_heads(sketch: Sketch) -> None:
    """Let "etti" or "oldu" head its clause. The noun before it keeps its own modifiers."""
    for verb in sketch.nodes:
        noun = verb.head
        helper = verb.relation in ("compound", "compound:lvc") and verb.tag in ("VERB", "AUX")
        become = verb.relation == "cop" and re.match("ol[dmua]", verb.lower) and verb.lower != "olarak"
        if not (noun and noun.id < verb.id and (helper or become)):
            continue
        owned = "Person[psor]" in noun.features or become
        for child in sketch.children(noun):
            listed = child.relation == "conj" and child.id < verb.id
            if child is not verb and not (listed or (owned and child.relation in IN_A_PHRASE)):
                subject = child.relation in ("nmod", "nmod:poss") and is_bare_noun(child)
                child.head, child.relation = verb, "nsubj" if subject else child.relation
        noun.attach(verb, "xcomp" if len(sketch.phrase(noun)) > len(sketch.phrase(verb)) + 1 else "compound:lvc")
        verb.tag = "VERB"


def lean_on_the_word_before(sketch: Sketch) -> None:
    """Attach a particle or a postposition to the word before it, and "olduğu" to what it says that something is."""
    for node, following in pairwise(sketch.nodes):
        if node.tag in ("PUNCT", "CCONJ"):
            continue
        if (
            following.lower in _LEANING
            and following.head not in list(node.upwards())
            and not sketch.children(following)
        ):
            following.attach(node, "advmod:emph" if following.lower in ("da", "de", "bile") else "case")
        elif following.lower.startswith(("olduğu", "oldukları", "olması")) and node.tag == "ADJ":
            node.attach(following, "xcomp")


def return_modifiers(sketch: Sketch, predicate: Node) -> None:
    """Give a verb's stray adjective, genitive or bare noun to the phrase that follows it."""
    parts = [one for one in sketch.children(predicate) if one.id < predicate.id]
    for node, following in reversed(list(pairwise(parts))):
        while following.head and following.head is not predicate:
            following = following.head
        if following.tag not in (*NOUNS, "ADP") or following.relation == "compound:lvc":
            continue
        marked = bool(sketch.children(node, "case", "cop"))
        if node.relation in ("nmod:poss", "amod", "det", "acl", "nummod") and not marked:
            node.attach(following)
        elif node.has("Case", "Gen") and "Person[psor]" in following.features and node.tag in NOUNS and not marked:
            node.attach(following, "nmod:poss")
        elif node.lower.endswith(("daki", "deki", "taki", "teki")):
            node.attach(following, "nmod")


def return_complements(sketch: Sketch, predicate: Node) -> None:
    """Give a phrase to the participle right behind it, and join two in one case that only a comma parts."""
    for node in sketch.children(predicate, "obj", "obl"):
        following = sketch.after(sketch.phrase(node)[-1])
        if following is None or following is predicate or not node.has("Case", "Acc", "Dat", "Abl", "Loc", "Ins"):
            continue
        if following.tag == "VERB" and following.relation in ("acl", "advcl") and following.id < predicate.id:
            node.attach(following)
            continue
        member = sketch.after(following) if following.form == "," else None
        if member and member.head is predicate and member.tag in NOUNS and member.has("Case", node.features["Case"]):
            member.attach(node, "conj")
            following.attach(member)


def what_is_called(sketch: Sketch, clause: list[Node], predicate: Node) -> None:
    """In "…-e X denir", make one phrase of all up to the dative, and another of the name."""
    words = clause[: clause.index(predicate)]
    named = predicate.lower.startswith("veril") and sketch.text_after(predicate, -1) in ("adı", "ismi")
    datives = [one for one in words[: -1 - named] if one.has("Case", "Dat")]
    if not (datives and (named or predicate.lower in ("denir", "denilir", "denmektedir", "denilmektedir"))):
        return
    dative, name = datives[-1], [one for one in words if one.id > datives[-1].id and one.tag != "PUNCT"]
    if not 0 < len(name) <= 3 or any(one.tag == "CCONJ" for one in name):
        return
    dative.attach(predicate, "obl")
    for node in words[: words.index(dative)]:
        if node.lower not in OPENERS and (node.head is predicate or node.head in name):
            node.attach(dative, "nmod")
    name[-1].attach(predicate, "obj")
    for node in name[:-1]:
        node.attach(name[-1], "compound")
