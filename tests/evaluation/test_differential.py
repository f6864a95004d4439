"""A plain matcher links the authors' to ours: it equals theirs with every quirk on, and ours with every quirk off."""

import json

import pytest

from evaluation.plain_matcher import QUIRKS, Matcher, read_roots
from quinductor_core import Tree
from quinductor_core.templates import binding, rules
from quinductor_core.templates.rules import Rules
from support import conllu, text_of

# Their matcher leaves marks on a tree, and this row comes from marks that an earlier template left.
LEAKED = ("email-enronsent18_01-0005", "templates174", "who been between")

SENTENCE = conllu(
    "which/PRON/3/nsubj//PronType=Int,Rel cats/NOUN/3/nsubj ran/VERB/0/root to/ADP/5/case barns/NOUN/3/obl "
    "on/ADP/7/case ice/NOUN/3/obl today/NOUN/3/obl:tmod"
)
ANY = "n.pos is VERB"
# For each quirk: a guard, a template, and a pair that appears or disappears with that quirk alone.
CASES = {
    "literal_relations": (ANY, "when [w] => [w.obl:npmod#1]", ("when ran", "today")),
    "whole_values": ("n.nsubj.morph has PronType=Rel", "what => [w]", ("what", "ran")),
    "has_not_if_any_lacks": ("n.nsubj.morph has_not PronType=Rel", "what => [w]", ("what", "ran")),
    "numbers_do_not_bind": (ANY, "who [w.obl#1.case#2] [w.obl#1] => [w]", ("who to ice", "ran")),
    "distinct_within_a_side": (ANY, "what [w.obl#1] => [w.obl#2]", ("what ice", "ice")),
    "shared_number_ends_alike": (ANY, "what [w.obl#1.case#2] => [w.obl#1]", ("what on", "ice")),
    "negatives_by_count": (ANY, "what [w.obl#1.case#2] => <w.obl#1 - case#3>", ("what on", "ice")),
    "head_by_number_alone": (ANY, "what [w] => <w.obl#1 - amod#1*>", ("what ran", "on")),
    "unmatched_negative_hits_itself": (ANY, "what [w] => <w.obl#1 - obl#2>", ("what ran", "on ice")),
}


def ours(model, tree):
    return {(one.template.name, text_of(one.question), text_of(one.answer)) for one in model.candidates(tree)}


def plain(folder, quirks):
    return Matcher(*((folder / name).read_text("utf-8") for name in ("templates.txt", "guards.txt")), frozenset(quirks))


@pytest.mark.parametrize("quirk", sorted(QUIRKS))
def test_each_switch_has_its_effect_and_ours_lacks_the_quirk(tmp_path, quirk):
    guard, template, pair = CASES[quirk]
    (tmp_path / "templates.txt").write_text(template)
    (tmp_path / "guards.txt").write_text(f"{guard} -> templates1")
    without, having = (plain(tmp_path, quirks).candidates(next(read_roots(SENTENCE))) for quirks in ([], [quirk]))
    assert ("templates1", *pair) in without ^ having
    assert ours(Rules.read(tmp_path), Tree.from_conllu(SENTENCE)[0]) == without


def material(public_data, language, data_set):
    [folder] = (public_data / "reference" / "models" / language / data_set).glob("[0-9]*")
    return folder, (public_data / "reference" / "differential" / f"trees-{language}.conllu").read_text("utf-8")


@pytest.mark.parametrize(("language", "rows", "missing"), [("en", 779, {LEAKED}), ("fi", 3918, set())])
def test_all_quirks_give_the_authors_candidates(public_data, language, rows, missing):
    folder, trees = material(public_data, language, "tydiqa")
    path = public_data / "reference" / "differential" / f"candidates-{language}-tydiqa.jsonl"
    records = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    theirs = {(one["sent_id"], c["template"], c["question"], c["answer"]) for one in records for c in one["candidates"]}
    matcher, sentences = plain(folder, QUIRKS), zip(records, read_roots(trees), strict=True)
    found = {(record["sent_id"], *row) for record, root in sentences for row in matcher.candidates(root)}
    assert len(theirs) == rows
    assert found <= theirs
    assert [row[:3] for row in theirs - found] == [*missing]


@pytest.mark.parametrize(("language", "data_set"), [("en", "tydiqa"), ("fi", "tydiqa"), ("en", "squad")])
def test_no_quirks_give_our_candidates(public_data, monkeypatch, language, data_set):
    folder, trees = material(public_data, language, data_set)
    if data_set == "squad":
        # This model has the most irregular negatives. It is slow, and large enough to reach our caps.
        trees = "\n\n".join(trees.strip().split("\n\n")[::5])
        for module, cap in ((rules, "MAX_PER_SENTENCE"), (rules, "MAX_PER_TEMPLATE"), (binding, "SEARCH_STEPS")):
            monkeypatch.setattr(module, cap, 10**9)
    matcher, model = plain(folder, []), Rules.read(folder)
    expected = [matcher.candidates(root) for root in read_roots(trees)]
    assert [ours(model, tree) for tree in Tree.from_conllu(trees)] == expected
    assert sum(map(len, expected)) > 500
