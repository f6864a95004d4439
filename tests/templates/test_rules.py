import pickle

import pytest

from quinductor_core import Guard, QuinductorError, Template
from quinductor_core.templates.rules import MAX_PER_SENTENCE, Rules
from support import text_of, tree
from worked_examples import TIM

MANY_OBLIQUES = tree("ran/VERB/0/root " + " ".join(f"x{n}/NOUN/1/obl" for n in range(32)))


def folder_with(tmp_path, templates, guards):
    (tmp_path / "templates.txt").write_text(templates, encoding="utf-8-sig", newline="\r\n")
    (tmp_path / "guards.txt").write_text(guards, encoding="utf-8")
    return tmp_path


def test_unnamed_templates_are_called_after_their_lines(tmp_path):
    folder = folder_with(tmp_path, "# a note\n\nwho [w] => [w.nsubj#1]\n", "n.nsubj exists -> templates3\n")
    assert [text_of(one.question) for one in Rules.read(folder).candidates(TIM)] == ["who plays"]


@pytest.mark.parametrize(
    ("templates", "guards", "message"),
    [
        ("a: who [r] => [r]\nb: who [r => [r]\n", "", r"templates.txt, line 2, column 11: expected \]"),
        ("a: who [r] => [r]\n", "\nn.pos is X -> a\nn.pos -> a\n", "guards.txt, line 3, column 6"),
        ("abc: who [r] => [r]\n", "n.pos is X -> abd\n", "line 1, column 15: .* Did you mean 'abc'"),
        ("a: who [r] => [r]\na: what [r] => [r]\n", "", "line 2, column 1: the name 'a' is taken"),
    ],
)
def test_errors_give_file_line_and_column(tmp_path, templates, guards, message):
    with pytest.raises(QuinductorError, match=message):
        Rules.read(folder_with(tmp_path, templates, guards))


def test_a_numbered_guard_step_tests_the_templates_own_node():
    rules = Rules([Template.parse("t: how [r] => <r.obl#1>")], [Guard.parse("n.obl#1.form is x7 -> t")])
    assert [text_of(one.answer) for one in rules.candidates(MANY_OBLIQUES)] == ["x7"]


def test_candidates_are_capped_and_the_best_supported_stay():
    slots = " ".join(f"[r.obl#{number}]" for number in range(1, 8))
    templates = [Template.parse(f"t{n} ({n}): q{n} {slots} => [r.obl#9]") for n in range(1, 40)]
    rules = Rules(templates, [Guard.parse(f"n.obl exists -> {template.name}") for template in templates])
    found = rules.candidates(MANY_OBLIQUES)
    assert len(found) == MAX_PER_SENTENCE
    assert found[0].template.name == "t39"


def test_a_template_that_was_used_can_still_be_pickled():
    template = Template.parse("who [r] {back} => <r.nsubj#1 - det#2>")
    [before] = template.apply(TIM)
    [after] = pickle.loads(pickle.dumps(template)).apply(TIM)
    assert (after.question, after.answer) == (before.question, before.answer)
