"""The methods, by the names that `--method` and a model's `model.json` use."""

from quinductor_core.methods.clause.method import ClauseMethod
from quinductor_core.methods.method import Method
from quinductor_core.methods.paper.method import PaperMethod
from quinductor_core.packs.model import Model

METHODS: dict[str, type[Method]] = {"clause": ClauseMethod, "paper": PaperMethod}


def method_of(model: Model) -> Method:
    """Put a model to work. One that names a method of its own has its templates applied as the paper's are."""
    return METHODS.get(model.info.method, PaperMethod)(model)
