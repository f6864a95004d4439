"""Reads the dictionaries in a pickle without importing or running anything that it names."""

import io
import pickle
from collections.abc import Callable

_TABLES = frozenset({"defaultdict", "dict", "Counter", "OrderedDict"})


class _Inert:
    """Stands in for a function, class or module. Whatever a pickle does to it has no effect."""

    __slots__ = ()

    def __call__(self, *arguments: object) -> "_Inert":
        return self

    def __setstate__(self, state: object) -> None:
        pass

    def __setitem__(self, key: object, value: object) -> None:
        pass


def _stand_in(name: str) -> Callable[..., object]:
    if name in _TABLES:
        # A default dictionary's argument is its factory, which is dropped. A counter's is its content.
        return lambda *arguments: dict(arguments[0]) if arguments and type(arguments[0]) is dict else {}
    # dill names some types through this function of its own.
    return (lambda inner: _stand_in(inner)) if name == "_load_type" else _Inert()


class _Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> object:
        return _stand_in(name)


def load_inert(data: bytes) -> object:
    """Give a pickle's plain data, with a stand-in for all else. Data that is no pickle raises ValueError."""
    try:
        return _Unpickler(io.BytesIO(data)).load()
    except Exception as error:  # Damaged pickles fail in many ways.
        raise ValueError(f"{type(error).__name__}: {error}") from None
