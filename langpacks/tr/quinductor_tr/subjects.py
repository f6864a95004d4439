"""Repairs that give a clause one subject. A sentence's first comma often ends it."""

from itertools import dropwhile, pairwise, takewhile

from quinductor_tr.forms import COMMAS, IN_A_PHRASE, NOUNS, OPENERS, QUOTES, TIMES, is_bare_noun, is_capitalised
from quinductor_tr.sketch import Node, Sketch

_CAUSES = ("nedeniyle", "sebebiyle", "yüzünden", "sayesinde")


def _before_the_comma(clause: list[Node], predicate: Node) -> list[Node]:
    """Give the words of a subject that a comma or "ise" sets off."""
    words = list(dropwhile(lambda node: node.lower in OPENERS | COMMAS, clause[: clause.index(predicate)]))
    end = next((at for at, node in enumerate(words) if node.form in COMMAS or node.lower == "ise"), 0)
    if not end or not is_bare_noun(words[end - 1]) or any(node.form in (*QUOTES, "(") for node in words[:end]):
        return []
    # The comma may be a list's, whose next member is short.
    for member, joint in pairwise(words[end : end + 5] if words[end].form == "," else ()):
        listed = member.relation == "conj" or (member.relation == "nsubj" and words[end - 1].relation != "nsubj")
        if listed and is_bare_noun(member) and joint.lower in (",", "ve", "veya") and joint is not words[-1]:
            return []
    return words[:end]


def _free_the_rest(sketch: Sketch, subject: list[Node], clause: list[Node], predicate: Node) -> None:
    """Take from a subject what follows its comma."""
    listed = predicate.tag in NOUNS and sketch.text_after(predicate, -1) == "ve"
    for node in clause[clause.index(subject[-1]) + 2 :]:
        if node.head in subject and node.relation in ("conj", "flat", "appos", "punct"):
            node.attach(predicate, "punct" if node.tag == "PUNCT" else "conj" if listed else "nmod:poss")
    # The last "ve" of a predicate's list joins no clause.
    for member in sketch.children(predicate, "conj")[:1] if listed else ():
        sketch.nodes[predicate.id - 2].attach(member, "cc")
    # All that is left describes a noun with a copula.
    if sketch.children(predicate, "cop") and (predicate.tag in NOUNS or predicate.lower.endswith(("ması", "mesi"))):
        for node in sketch.children(predicate, "nsubj", "dep"):
            node.relation = node.relation if node in subject else "nmod"


def set_off_subject(sketch: Sketch, clause: list[Node], predicate: Node) -> None:
    """Make one phrase of the words before the first comma, and make that the subject."""
    if not (words := _before_the_comma(clause, predicate)):
        return
    head = words[-1]
    if head.relation == "conj" and head.head and head.head in words:
        head = head.head
    if head.relation == "obj" and any(one not in words for one in sketch.children(predicate, "nsubj")):
        return
    head.attach(predicate, "nsubj")
    head.features["Case"] = "Nom"
    for node in words:
        if node is not head and node.head not in words and node.relation not in ("obl", "advmod", "advcl"):
            relation = node.relation if node.relation in IN_A_PHRASE else "nmod"
            node.attach(head, "acl" if node.tag == "VERB" else relation)
    if (comma := sketch.after(words[-1])) and comma.tag == "PUNCT":
        comma.attach(head)
    _free_the_rest(sketch, words, clause, predicate)


def one_subject(sketch: Sketch, predicate: Node) -> None:
    """Of two subjects, the second is an object, or the first is its title."""
    subjects = sketch.children(predicate, "nsubj")
    if len(subjects) != 2:
        return
    first, second = subjects
    touching = sketch.phrase(first)[-1].id + 1 == sketch.phrase(second)[0].id and sketch.phrase(first)[-1] is first
    active = predicate.tag == "VERB" and not predicate.has("Voice", "Pass")
    between = [one for one in sketch.children(predicate, "advcl") if first.id < one.id < second.id]
    if (
        between
        and between[0].tag == "VERB"
        and not sketch.children(between[0], "nsubj")
        and sketch.text_after(first) != ","
    ):
        first.attach(between[0])
    elif touching and (second.tag == "PROPN" and is_capitalised(second) and is_bare_noun(second)):
        first.attach(second, "nmod")
    elif active and not touching and second.lower[-1] in "ıiuü" and not sketch.children(predicate, "obj"):
        second.relation, second.features["Case"] = "obj", "Acc"
    elif sketch.children(second, "case", "cop"):
        second.relation = "obl"


def _is_shared(sketch: Sketch, subject: Node, verb: Node) -> bool:
    """Tell whether a subordinate verb's subject serves the main verb too. After "when …," another may act."""
    if subject.relation != "nsubj" or any(one.relation in ("acl", "ccomp") for one in verb.upwards()):
        return False
    set_off = "," in (sketch.text_after(verb), sketch.text_after(verb, 2))
    return not (set_off and verb.lower.endswith(("tan", "ten", "da", "de", "ca", "ce")))


def _is_an_opening_name(node: Node, above: Node, clause: list[Node]) -> bool:
    """Tell whether a name that opens a clause was taken for a part of the next phrase."""
    before = clause[: clause.index(node)]
    opening = all(one.lower in OPENERS | TIMES or one.tag in ("PUNCT", "DET") for one in before)
    actor = node.has("Guess", "Person", "Animal") and is_capitalised(node) and not is_capitalised(above)
    return opening and actor and node.relation in ("nmod", "nmod:poss", "obl", "obj")


def find_a_subject(sketch: Sketch, clause: list[Node], predicate: Node) -> None:
    """Give a clause with no subject one from before its first verb."""
    if sketch.children(predicate, "nsubj", "csubj") or predicate.has("Person", "1", "2"):
        return
    for node in takewhile(lambda one: one.tag != "VERB" and one is not predicate, clause):
        if is_bare_noun(node) and node.head and node.head is not predicate:
            named = _is_an_opening_name(node, node.head, clause) and not predicate.has("Voice", "Pass")
            # A compound's second noun has a possessive ending, and "yağmur" in "Konser yağmur nedeniyle" has none.
            cause = sketch.text_after(node.head) in _CAUSES and "Person[psor]" not in node.head.features
            if (
                named
                or (cause and node is clause[0] and node.head.tag == "NOUN")
                or _is_shared(sketch, node, node.head)
            ):
                node.attach(predicate, "nsubj")
                return
