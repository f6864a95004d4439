"""The public surface as data: each callable's parameters, and each command's flags."""

import inspect
import re

import quinductor_core

NOT_CALLED_DIRECTLY = ("Guard", "QuinductorError", "Template", "hookimpl")
PRIVATE_PARTS = ("Guard.conditions", "Guard.templates")


def _parameters(function):
    listed = inspect.signature(function).parameters.values()
    return [
        {"name": one.name, "kind": one.kind.name, "required": one.default is one.empty and "VAR" not in one.kind.name}
        for one in listed
    ]


def signatures():
    """Give the parameters of every public function, class and method. A class's other members have None."""
    found = {}
    for name in quinductor_core.__all__:
        value = getattr(quinductor_core, name)
        found[name] = None if name in NOT_CALLED_DIRECTLY else _parameters(value)
        if inspect.isclass(value) and not issubclass(value, Exception):
            for member in [member for member in dir(value) if not member.startswith("_")]:
                part = getattr(value, member)
                found[f"{name}.{member}"] = _parameters(part) if inspect.isroutine(part) else None
    return {name: found[name] for name in found if name not in PRIVATE_PARTS}


def flags(help_text):
    """Give the flags that a command's help lists."""
    starts = re.findall(r"^  (-[\w-]+(?:(?:,| /) -[\w-]+)*)", help_text, re.MULTILINE)
    return sorted(re.findall(r"-[\w-]+", " ".join(starts)))
