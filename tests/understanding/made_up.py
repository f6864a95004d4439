"""A small grammar of format 2, and documents of hand-built trees. Only the heads for antecedents are stood in for."""

from collections import Counter

from quinductor_core import Document, Generator
from quinductor_core.analysis.document import AnalysedDocument
from quinductor_core.analysis.grammar import Grammar
from quinductor_core.analysis.grammar_labels import GrammarLabels
from quinductor_core.analysis.links import Links, Statements
from quinductor_core.analysis.mentions import Mentions
from quinductor_core.analysis.names import Names
from quinductor_core.analysis.quotations import Quotations
from quinductor_core.analysis.references import References
from quinductor_core.analysis.sentence import Sentence
from quinductor_core.analysis.terms import TermIndex
from quinductor_core.documents.cleaning import Cleaned
from quinductor_core.documents.rewriting import Rewritten
from quinductor_core.items.questions import QuestionWriter
from quinductor_core.methods.clause.candidates.checks import fault
from quinductor_core.methods.clause.candidates.matching import clause_candidates
from quinductor_core.methods.clause.induction.lessons import induce_clause_rules
from quinductor_core.methods.examples import Parsed
from quinductor_core.trees.tree import moved
from support import tree

GRAMMAR = r"""
format = 2

[[rewrites]]
when = ["n.nsubj.form is i"]
inflection = "third"

[[rewrites]]
when = ["n.form is cantó, n.nsubj not_exists"]
insert = [{}]

[[references]]
when = ["n.form is she|he", "n.pos is PRON, n.form matches ^$"]
kinds = ["Person"]

[[references]]
when = ["n.form is they"]

[[references]]
when = ["n.form is her"]
spelling = [["(.*)", "\\1's"]]

[[references]]
when = ["n.form is sa"]
leaves = "definite"
spelling = [["(.*)", 'of \1']]

[[references]]
when = ["n.form is him"]
fits = ["n.rel is obj"]
inflection = "object"

[[references]]
when = ["n.form is i"]
to = "narrator"
narrator = "the narrator"

[[references]]
when = ["n.pos is NOUN, n.det.form is the|this"]
to = "description"

[reports]
question = "According to {name}, {question}"

[links]
after = "after {clause}"

[labels]
Interrogative = ["n.form is who|what|why"]
Anaphor = ["n.form is she|he|they|him|i|this", "n.pos is PRON, n.form matches ^$"]
Possessive = ["n.form is her|sa"]
Negation = ["n.form is not"]
Reporting = ["n.form is said"]
Personal = ["n.rel is nsubj, n.head.form is said"]
Narrator = ["n.nsubj.form is name"]
Aside = ["n.form is therefore|then|namely", "n.rel is appos, n.head.form is pilot"]
Consequence = ["n.advmod.form is therefore"]
Explanation = ["n.advmod.form is namely"]
Sequel = ["n.advmod.form is then"]
UnderNegation = ["n.mark.form is because"]
Optional = ["n.rel is obl"]
Asserted = ["n.mark.form is although", "n.head.form is note", "n.advmod.form is why"]

[inflections.third]
rules = [["n.pos is VERB", [["(.*[^d])", '\1s']]]]

[inflections.definite]
rules = [["n.rel is det|nmod:poss", [["(?i)a|this|sa", "the"]]]]

[inflections.object]
rules = [["n.pos is PROPN", [["Bo", "Bon"], [".*", ""]]]]

[[kinds]]
name = "Reason"
when = ["n.mark.form is because"]

[[kinds]]
name = "Occasion"
when = ["n.mark.form is after"]

[[kinds]]
name = "Time"
when = ["n.pos is NUM"]

[[kinds]]
name = "Place"
when = ["n.form is city|oban"]

[[kinds]]
name = "Person"
when = ["n.pos is PROPN", "n.form is mayor|sailor|pilot"]

[[kinds]]
name = "Thing"
when = ["n.pos is NOUN"]
"""
# This language fronts its question words, and changes nothing else.
SEEDS = [
    ("Ann/PROPN/2/nsubj sold/VERB/0/root fish/NOUN/2/obj", "who sold fish", [1]),
    ("Ann/PROPN/2/nsubj sold/VERB/0/root fish/NOUN/2/obj", "what Ann sold", [3]),
    ("Ann/PROPN/2/nsubj left/VERB/0/root because/SCONJ/4/mark rained/VERB/2/advcl", "why Ann left", [3, 4]),
    ("after/SCONJ/2/mark rained/VERB/4/advcl Ann/PROPN/4/nsubj left/VERB/0/root", "what came after rained", [3, 4]),
]


def _seed(sentence, question, answer):
    asked = tree(" ".join(f"{word}/X/{at}/dep" for at, word in enumerate(question.split())))
    return Parsed(tree(sentence), asked, tuple(tree(sentence).words[id_ - 1] for id_ in answer))


class Language:
    def __init__(self, folder):
        (folder / "grammar.toml").write_text(GRAMMAR, encoding="utf-8")
        self.grammar, self.pack = Grammar(folder / "grammar.toml"), Generator("en", parser="conllu").pack
        self.rules = induce_clause_rules([], [_seed(*seed) for seed in SEEDS], self.grammar, Counter())

    def analyse(self, *sentences, links=None):
        """An empty sentence ends a paragraph. `links` has each noun's chance; by default, the first is sure."""
        text, trees = "", []
        for compact in sentences:
            trees += [moved(tree(compact), len(text))] if compact else []
            text += f"{trees[-1].text} " if compact else "\n"
        document = AnalysedDocument(
            Document(text), self.pack, list(map(Sentence, trees)), Cleaned(Rewritten(text)), self.grammar
        )
        for step in (GrammarLabels, Names, Links, Quotations, Mentions):
            step().annotate(document)
        mentions = document.annotations["mentions"]
        for place, mention in enumerate(mentions):
            chances = links or {mentions[0].head.form: 1}
            earlier = {one.head.form: one for one in mentions[:place]}
            mention.links = [(earlier[form], chance) for form, chance in chances.items() if form in earlier]
        for step in (References, Statements, TermIndex):
            step().annotate(document)
        return document

    def pairs(self, *sentences, about=-1, links=None):
        """Give the pairs about one sentence, by their questions."""
        document, writer = self.analyse(*sentences, links=links), QuestionWriter(self.pack, fault)
        candidates = clause_candidates(self.rules, self.grammar, document.sentences[about])
        pairs = [writer.pair(document, one, 1) for one in candidates if not isinstance(writer.checked(one), str)]
        for pair in pairs:
            assert document.text[pair.answer_start : pair.answer_end] == pair.answer
            assert pair.context.startswith(pair.answer, pair.context_offset)
        return {pair.question: pair for pair in pairs}

    def ask(self, *sentences, **options):
        return {question: pair.answer for question, pair in self.pairs(*sentences, **options).items()}
