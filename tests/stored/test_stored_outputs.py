"""Today's output is the stored one. README.md says what to do when it is meant to differ."""

import re
from importlib.util import find_spec

import pytest

from stored.stored_outputs import CODES, METHODS, OUTPUTS, output_of, parsed_before, parsed_live


def stored(code, name):
    if not find_spec(f"quinductor_{code}"):
        pytest.skip(f"needs the '{code}' pack")
    return (OUTPUTS / code / name).read_bytes().decode()


@pytest.mark.parametrize(("code", "name"), [(code, name) for code in CODES for name in parsed_before(code)])
def test_the_stored_trees_give_the_stored_output(code, name):
    expected = stored(code, name)
    assert output_of(parsed_before(code)[name]).split("\n") == expected.split("\n")


@pytest.mark.parametrize("code", CODES)
def test_parsing_gives_the_stored_tokens_and_all_but_a_few_of_their_analyses(code):
    expected = [line.split("\t") for line in stored(code, "trees.conllu").split("\n")]
    found = [line.split("\t") for line in output_of(parsed_live(code)["trees.conllu"]).split("\n")]
    assert [row[:2] + row[9:] for row in found] == [row[:2] + row[9:] for row in expected]
    assert sum(one != other for one, other in zip(found, expected, strict=True)) <= 0.1 * len(expected)


@pytest.mark.parametrize("method", METHODS)
def test_plain_text_gives_most_of_the_stored_questions(method):
    """Counted over all the installed packs, since one word that is parsed otherwise can change a short quiz."""
    name, expected, found = f"live-{method}.txt", set(), set()
    for code in [code for code in CODES if find_spec(f"quinductor_{code}")]:
        expected.update(re.findall(r"^\d+\. (.*)", stored(code, name), re.MULTILINE))
        found.update(re.findall(r"^\d+\. (.*)", output_of(parsed_live(code)[name]), re.MULTILINE))
    assert len(found & expected) >= 0.8 * max(len(found), len(expected))
