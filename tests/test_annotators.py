"""The analysed document, and the annotators that make it."""

import pytest

from quinductor_core import Annotator, Generator, QuinductorError, hookimpl, multiple_choice, plugins
from quinductor_core.analysis.analyser import in_running_order
from quinductor_core.analysis.grammar import Grammar

TEXT = "Margaret Zorvath designed the tower in 1862. Zorvath rescued eleven sailors in 1903."


def step(needs="", adds="", annotate=lambda self, document: None):
    return type(
        "Step", (Annotator,), {"needs": tuple(needs.split()), "adds": tuple(adds.split()), "annotate": annotate}
    )()


@pytest.fixture
def with_annotator(monkeypatch):
    def add(name, make, **settings):
        fresh = plugins.registry.__wrapped__()
        plugin = type("Plugin", (), {"register_annotators": hookimpl(lambda register: register(name, make))})
        fresh.add("stranger", lambda: plugin)
        monkeypatch.setattr("quinductor_core.analysis.analyser.registry", lambda: fresh)
        return Generator("en", **settings)

    return add


def test_an_annotator_runs_after_all_that_add_what_it_needs():
    steps = {"last": step("a"), "refining": step("a b", "a"), "first": step("", "a"), "second": step("", "b")}
    assert list(in_running_order(steps)) == ["first", "second", "refining", "last"]


def test_two_that_refine_the_same_finding_both_run_before_its_readers():
    steps = {"first": step("", "a"), "reader": step("a"), "one": step("a", "a"), "other": step("a", "a")}
    assert list(in_running_order(steps)) == ["first", "one", "other", "reader"]


def test_annotators_whose_needs_cannot_be_met_are_skipped(caplog):
    steps = {"hen": step("egg", "hen"), "egg": step("hen", "egg"), "lost": step("map"), "free": step()}
    assert list(in_running_order(steps)) == ["free"]
    assert "'lost' is skipped: none before it adds map" in caplog.text


def test_a_lone_name_has_the_kind_of_its_full_name():
    document = Generator("en").analyse(TEXT)
    assert document.annotations["names"] == {"Zorvath": "Person"}
    assert "Kind=Person" in document.sentences[1].labels[1]


def test_a_plugin_replaces_a_step_by_its_name(with_annotator, caplog):
    document = with_annotator("names", lambda pack: step()).analyse(TEXT)
    assert ("names" in document.annotations, caplog.text) == (False, "")


def test_a_method_that_loses_its_labels_says_so(with_annotator):
    with pytest.raises(QuinductorError, match="No annotator adds kinds, labels"):
        with_annotator("grammar", lambda pack: step())


@pytest.mark.parametrize("method", ["clause", "paper"])
def test_a_plugins_labels_reach_the_ranker(with_annotator, method):
    def mark(self, document):
        for sentence in document.sentences:
            sentence.relabel(sentence.tree.root, sentence.labels[sentence.tree.root.id] | {"Marked"})

    generator = with_annotator("marks", lambda pack: step("labels", annotate=mark), method=method)
    scored = generator._pipeline.scored(generator.analyse(TEXT))
    assert {"Marked" in one.labels[one.tree.root.id] for one, _ in scored} == {True}


def test_an_annotator_that_cannot_start_is_skipped_and_one_that_crashes_is_named(with_annotator, caplog):
    assert with_annotator("odd", lambda pack: 1 / 0).generate(TEXT)
    assert "The annotator 'odd' is skipped" in caplog.text
    with pytest.raises(QuinductorError, match=r"The annotator 'odd' failed\. ZeroDivisionError"):
        with_annotator("odd", lambda pack: step(annotate=lambda *_: 1 / 0)).generate(TEXT)


def test_a_document_is_analysed_once_for_questions_and_options(monkeypatch):
    generator, read, calls = Generator("en"), Grammar.read, []
    expected = multiple_choice(generator, TEXT, choices=2), generator.generate(TEXT, answer="1903")
    monkeypatch.setattr(Grammar, "read", lambda self, tree: calls.append(tree) or read(self, tree))
    document = generator.analyse(TEXT)
    assert (multiple_choice(generator, document, choices=2), generator.generate(document, answer="1903")) == expected
    assert len(calls) == len(document.sentences) == 2


def test_another_generators_document_is_refused():
    with pytest.raises(QuinductorError, match="analysed by another Generator"):
        Generator("en").generate(Generator("en", method="paper").analyse(TEXT))
