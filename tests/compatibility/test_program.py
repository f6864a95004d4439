"""A program or a script that was written for 0.2.0 keeps working."""

import runpy

import pytest

from compatibility import surface
from compatibility.earlier import RELEASED, stored

STEPS = runpy.run_path(str(RELEASED / "program.py"))["STEPS"]


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.__name__)
def test_a_users_program(step):
    """The program has its own assertions."""
    step()


def accepts_every_call(before, now):
    """Tell whether parameters take all that the earlier ones did, by place and by name."""
    placed = [[one["name"] for one in listed if one["kind"] == "POSITIONAL_OR_KEYWORD"] for listed in (before, now)]
    named = [{one["name"] for one in listed if "KEYWORD" in one["kind"]} for listed in (before, now)]
    required = [{one["name"] for one in listed if one["required"]} for listed in (before, now)]
    return placed[1][: len(placed[0])] == placed[0] and named[0] <= named[1] and required[1] <= required[0]


def test_every_public_name_takes_the_arguments_that_it_took():
    before, now = stored("signatures.json"), surface.signatures()
    assert before.keys() - now.keys() == set()
    assert [name for name in before if before[name] and not accepts_every_call(before[name], now[name] or [])] == []


@pytest.mark.parametrize("command", stored("commands.json"))
def test_every_command_has_the_flags_that_it_had(cli, command):
    result = cli(*command.split(), "--help")
    assert result.status == 0
    assert set(stored("commands.json")[command]) <= set(surface.flags(result.out))
