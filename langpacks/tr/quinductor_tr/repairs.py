"""Mends trees by Turkish word order, which a grammar's guards cannot see.

A head follows what depends on it, a clause ends in its predicate, and a sentence's first comma often ends its subject.
"""

import re
from itertools import dropwhile, pairwise, takewhile

from quinductor_core import AnalysedDocument, Annotator, LanguagePack, Tree
from quinductor_tr.sketch import Node, Sketch

# A longer sentence gives no item, and the repairs take more than linear time.
MOST_WORDS = 120

_NOUNS = ("NOUN", "PROPN")
_SURELY_FINITE = re.compile(
    r"..+(m[ıiuü]ş(l[ae]r[dt][ıi]r?|t[ıiuü]r?)|m[ae]kt[ae](d[ıi]r|yd[ıi])|yor(lar)?(du|dı|muş|mış)?|[ae]c[ae]kt[ıi]r?"
    r"|m[ae]l[ıi]d[ıi]r|[ae]bilir)(l[ae]r)?"
)
_FINITE = re.compile(
    r".+([dt][ıiuü][mk]?|m[ıiuü]ş|(?<!l)[ae]r|[ıiuü]r|m[ae]z|[ae]c[ae]k|m[ae]kt[ae]|l[ae]r|yor[a-zı]*)"
)
_ACCUSATIVE = re.compile(r".+([ıiuü]n[ıiuü]|y[ıiuü]|['’]n?[ıiuü])")
_WITH_A_CASE = re.compile(r".+(['’].+|[ıiuü]n[dt]?[ae]n?|[dt][ae]ki|yl[ae])")
_ENDINGS = {
    "Acc": ("ı", "i", "u", "ü"),
    "Dat": ("a", "e"),
    "Loc": ("da", "de", "ta", "te", "ki"),
    "Abl": ("dan", "den", "tan", "ten"),
    "Gen": ("ın", "in", "un", "ün"),
}
_COMMAS, _QUOTES = frozenset(",;"), frozenset('"“”«»')
_JOINTS = frozenset({",", ";", "ve", "ama", "ancak", "fakat", "çünkü", "zira"})
_OPENERS = frozenset("ancak ama fakat ayrıca böylece üstelik yine örneğin sonra ardından ve oysa çünkü sonuçta".split())
_TIMES = frozenset(
    "gün sabah akşam gece yıl yaz kış hafta bugün dün zaman zamanlar kez sonra önce sonraları ara".split()
)
_MONTHS = frozenset("ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık".split())
_LEANING = frozenset({"da", "de", "bile", "için", "gibi", "olarak", "göre"})
_IN_A_PHRASE = ("nmod:poss", "amod", "det", "acl", "nummod", "flat", "compound")


def _is_bare_noun(node: Node) -> bool:
    """Tell whether a word is a noun with no case ending, and no adverb of time."""
    if node.tag not in _NOUNS or node.lower in _TIMES or _WITH_A_CASE.fullmatch(node.lower):
        return False
    if node.has("Case", "Acc"):
        return "Person[psor]" in node.features and not _ACCUSATIVE.fullmatch(node.lower)
    return node.has("Case", "Nom") or (node.tag == "PROPN" and not node.has("Case", "Gen"))


def _is_capitalised(node: Node) -> bool:
    return node.form[:1].isupper()


def _check_cases(sketch: Sketch) -> None:
    """Take back a case whose ending a word lacks, and find no subject in a word that has one."""
    for node in (one for one in sketch.nodes if one.tag in _NOUNS):
        ending = _ENDINGS.get(node.features.get("Case", ""))
        if ending and not node.lower.endswith(ending):
            node.features["Case"] = "Nom"
        elif node.relation == "nsubj" and node.has("Case", "Loc", "Abl") and re.search("[dt][ae]n?$", node.lower):
            node.relation = "obl"


def _end_names_in_their_heads(sketch: Sketch) -> None:
    """Let the last word of a name or a date head it, since that has the ending."""
    for node, following in pairwise(sketch.nodes):
        day = node.form.isdigit() and len(node.form) < 3 and following.lower in _MONTHS
        dated = day or (node.lower in _MONTHS and following.form[:4].isdigit() and len(following.form) > 3)
        named = following.relation == "flat" and following.tag in _NOUNS
        cut = node.tag == following.tag == "PROPN" and node.relation == following.relation == "nsubj"
        if dated or (named and following.head in node.upwards()) or (cut and _is_bare_noun(node)):
            first = following.head if following.head and following.relation == "flat" else node
            for child in sketch.children(first):
                if child is not following and child.relation != "flat":
                    child.attach(following)
            first.attach(following, "flat")


def _end_compound_verbs_in_their_heads(sketch: Sketch) -> None:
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
            if child is not verb and not (listed or (owned and child.relation in _IN_A_PHRASE)):
                subject = child.relation in ("nmod", "nmod:poss") and _is_bare_noun(child)
                child.head, child.relation = verb, "nsubj" if subject else child.relation
        noun.attach(verb, "xcomp" if len(sketch.phrase(noun)) > len(sketch.phrase(verb)) + 1 else "compound:lvc")
        verb.tag = "VERB"


def _lean_on_the_word_before(sketch: Sketch) -> None:
    """Attach a particle or a postposition to the word before it, and "olduğu" to what it says that something is."""
    for node, following in pairwise(sketch.nodes):
        if node.tag in ("PUNCT", "CCONJ"):
            continue
        if following.lower in _LEANING and following.head not in node.upwards() and not sketch.children(following):
            following.attach(node, "advmod:emph" if following.lower in ("da", "de", "bile") else "case")
        elif following.lower.startswith(("olduğu", "oldukları", "olması")) and node.tag == "ADJ":
            node.attach(following, "xcomp")


def _is_finite_verb(node: Node, before: Node | None, last: bool) -> bool:
    """Tell whether a word at the end of a clause is its verb. Participles have the same endings."""
    if _SURELY_FINITE.fullmatch(node.lower):
        return True
    if node.tag != "VERB" or not _FINITE.fullmatch(node.lower):
        return False
    attributive = node.relation in ("acl", "amod") or bool(node.head and node.head.relation == "acl")
    # "gelir gelmez" is "as soon as it came".
    doubled = before is not None and node.lower.endswith(("maz", "mez")) and before.lower[:2] == node.lower[:2]
    return last or not (attributive or doubled or node.has("Case", "Nom", "Acc"))


def _predicates(sketch: Sketch) -> list[tuple[Node, int]]:
    """Find and tag the main clauses' predicates, each with the id of its clause's last word."""
    found, depth, quoted = [], 0, False
    last = max((node.id for node in sketch.nodes if node.tag != "PUNCT"), default=0)
    for node in sketch.nodes:
        depth += (node.form == "(") - (node.form == ")")
        quoted ^= node.form in _QUOTES
        before = sketch.after(node, -1)
        if depth or quoted or not (node.id == last or sketch.text_after(node) in _JOINTS):
            continue
        if before and node.has("Copula", "Yes"):
            node.tag = "AUX"
            node.attach(before, "cop")
            found.append((before, node.id))
        elif _is_finite_verb(node, before, node.id == last):
            node.tag, node.features["VerbForm"] = "VERB", "Fin"
            found.append((node, node.id))
    return found if found and found[-1][1] == last else []


def _head_the_list(sketch: Sketch, predicate: Node) -> None:
    """Let the member of a list that has the copula head it."""
    first = predicate.head
    if not first or predicate.relation != "conj" or first.tag == "VERB" or sketch.children(first, "cop"):
        return
    for child in sketch.children(first, "nsubj", "obl", "advmod", "advcl"):
        child.head = predicate
    first.attach(predicate, "conj")
    for joint in sketch.children(predicate, "cc"):
        joint.attach(first)


def _relation_to_a_predicate(node: Node) -> str:
    if node.relation not in ("root", "conj", "parataxis"):
        return node.relation
    return "advcl" if node.tag == "VERB" else "nsubj" if _is_bare_noun(node) else "dep"


def _enclose(clause: list[Node], predicate: Node) -> None:
    """Let no word of a clause but its predicate depend on another clause."""
    for node in clause:
        if node.tag != "PUNCT" and node in clause[:2] and {node.lower, clause[0].lower} <= _JOINTS:
            node.attach(predicate, "cc")
        elif node is not predicate and node.head not in clause:
            node.attach(predicate, _relation_to_a_predicate(node))


def _before_the_comma(clause: list[Node], predicate: Node) -> list[Node]:
    """Give the words of a subject that a comma or "ise" sets off."""
    words = list(dropwhile(lambda node: node.lower in _OPENERS | _COMMAS, clause[: clause.index(predicate)]))
    end = next((at for at, node in enumerate(words) if node.form in _COMMAS or node.lower == "ise"), 0)
    if not end or not _is_bare_noun(words[end - 1]) or any(node.form in (*_QUOTES, "(") for node in words[:end]):
        return []
    # The comma may be a list's, whose next member is short.
    for member, joint in pairwise(words[end : end + 5] if words[end].form == "," else ()):
        listed = member.relation == "conj" or (member.relation == "nsubj" and words[end - 1].relation != "nsubj")
        if listed and _is_bare_noun(member) and joint.lower in (",", "ve", "veya") and joint is not words[-1]:
            return []
    return words[:end]


def _free_the_rest(sketch: Sketch, subject: list[Node], clause: list[Node], predicate: Node) -> None:
    """Take from a subject what follows its comma."""
    listed = predicate.tag in _NOUNS and sketch.text_after(predicate, -1) == "ve"
    for node in clause[clause.index(subject[-1]) + 2 :]:
        if node.head in subject and node.relation in ("conj", "flat", "appos", "punct"):
            node.attach(predicate, "punct" if node.tag == "PUNCT" else "conj" if listed else "nmod:poss")
    # The last "ve" of a predicate's list joins no clause.
    for member in sketch.children(predicate, "conj")[:1] if listed else ():
        sketch.nodes[predicate.id - 2].attach(member, "cc")
    # All that is left describes a noun with a copula.
    if sketch.children(predicate, "cop") and (predicate.tag in _NOUNS or predicate.lower.endswith(("ması", "mesi"))):
        for node in sketch.children(predicate, "nsubj", "dep"):
            node.relation = node.relation if node in subject else "nmod"


def _set_off_subject(sketch: Sketch, clause: list[Node], predicate: Node) -> None:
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
            relation = node.relation if node.relation in _IN_A_PHRASE else "nmod"
            node.attach(head, "acl" if node.tag == "VERB" else relation)
    if (comma := sketch.after(words[-1])) and comma.tag == "PUNCT":
        comma.attach(head)
    _free_the_rest(sketch, words, clause, predicate)


def _return_modifiers(sketch: Sketch, predicate: Node) -> None:
    """Give a verb's stray adjective, genitive or bare noun to the phrase that follows it."""
    parts = [one for one in sketch.children(predicate) if one.id < predicate.id]
    for node, following in reversed(list(pairwise(parts))):
        while following.head and following.head is not predicate:
            following = following.head
        if following.tag not in (*_NOUNS, "ADP") or following.relation == "compound:lvc":
            continue
        marked = bool(sketch.children(node, "case", "cop"))
        if node.relation in ("nmod:poss", "amod", "det", "acl", "nummod") and not marked:
            node.attach(following)
        elif node.has("Case", "Gen") and "Person[psor]" in following.features and node.tag in _NOUNS and not marked:
            node.attach(following, "nmod:poss")
        elif node.lower.endswith(("daki", "deki", "taki", "teki")):
            node.attach(following, "nmod")


def _return_complements(sketch: Sketch, predicate: Node) -> None:
    """Give a phrase to the participle right behind it, and join two in one case that only a comma parts."""
    for node in sketch.children(predicate, "obj", "obl"):
        following = sketch.after(sketch.phrase(node)[-1])
        if following is None or following is predicate or not node.has("Case", "Acc", "Dat", "Abl", "Loc", "Ins"):
            continue
        if following.tag == "VERB" and following.relation in ("acl", "advcl") and following.id < predicate.id:
            node.attach(following)
        elif following.form == "," and (member := sketch.after(following)) and member.head is predicate:
            if member.tag in _NOUNS and member.has("Case", node.features["Case"]):
                member.attach(node, "conj")
                following.attach(member)


def _one_subject(sketch: Sketch, predicate: Node) -> None:
    """Of two subjects, the second is an object, or the first is its title."""
    subjects = sketch.children(predicate, "nsubj")
    if len(subjects) != 2:
        return
    first, second = subjects
    touching = sketch.phrase(first)[-1].id + 1 == sketch.phrase(second)[0].id and sketch.phrase(first)[-1] is first
    active = predicate.tag == "VERB" and not predicate.has("Voice", "Pass")
    if touching and (second.tag == "PROPN" and _is_capitalised(second) and _is_bare_noun(second)):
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
    opening = all(one.lower in _OPENERS | _TIMES or one.tag in ("PUNCT", "DET") for one in before)
    actor = node.has("Guess", "Person", "Animal") and _is_capitalised(node) and not _is_capitalised(above)
    return opening and actor and node.relation in ("nmod", "nmod:poss", "obl", "obj")


def _find_a_subject(sketch: Sketch, clause: list[Node], predicate: Node) -> None:
    """Give a clause with no subject one from before its first verb."""
    if sketch.children(predicate, "nsubj", "csubj") or predicate.has("Person", "1", "2"):
        return
    for node in takewhile(lambda one: one.tag != "VERB" and one is not predicate, clause):
        if _is_bare_noun(node) and node.head and node.head is not predicate:
            named = _is_an_opening_name(node, node.head, clause) and not predicate.has("Voice", "Pass")
            if named or _is_shared(sketch, node, node.head):
                node.attach(predicate, "nsubj")
                return


def repaired(tree: Tree) -> Tree:
    """Mend one tree. A sentence that does not end in its predicate keeps its clauses as they are."""
    sketch = Sketch(tree)
    for _, last in tree.multiword:
        sketch.nodes[last - 1].features["Copula"] = "Yes"
    _check_cases(sketch)
    _end_names_in_their_heads(sketch)
    _end_compound_verbs_in_their_heads(sketch)
    _lean_on_the_word_before(sketch)
    predicates, start = _predicates(sketch), 0
    for predicate, _ in predicates:
        if predicate.tag in _NOUNS:
            _head_the_list(sketch, predicate)
    if predicates:
        root = predicates[0][0]
        *_, old = root.upwards()
        old.attach(root, _relation_to_a_predicate(old))
        for predicate, _ in predicates[1:]:
            predicate.attach(root, "conj")
    for predicate, end in predicates:
        clause, start = sketch.nodes[start:end], end
        _enclose(clause, predicate)
        _set_off_subject(sketch, clause, predicate)
        if predicate.tag == "VERB":
            _return_modifiers(sketch, predicate)
        _return_complements(sketch, predicate)
        _one_subject(sketch, predicate)
        _find_a_subject(sketch, clause, predicate)
    return sketch.tree()


class Repairs(Annotator):
    """Mends a Turkish document's trees before the grammar reads them. It also runs on the seeds, as guesses do."""

    def __init__(self, pack: LanguagePack) -> None:
        self.needs = self.adds = ("guesses",) if pack.code == "tr" else ()

    def annotate(self, document: AnalysedDocument) -> None:
        """Leave other languages alone, and a model without a grammar, which has learnt from the parser's own trees."""
        for sentence in document.sentences if self.adds and document.grammar else ():
            if len(sentence.tree.words) <= MOST_WORDS:
                sentence.tree = repaired(sentence.tree)
