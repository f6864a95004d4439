"""A plugin whose parser is the built-in one, but for words that make it stall, crash or die.

It keeps its files in the folder that TRAP_FOLDER names.
"""

import os
import signal
import time
from pathlib import Path

from quinductor_core import Parser, hookimpl


def note(name):
    with Path(os.environ["TRAP_FOLDER"], name).open("a") as file:
        print(os.getpid(), file=file)


def is_set(name):
    return Path(os.environ["TRAP_FOLDER"], name).exists()


class TrapParser(Parser):
    def __init__(self, setup):
        from quinductor_adapters.builtin.parser import BuiltinParser

        note("loads")
        if is_set("die-on-load"):
            os._exit(3)
        if is_set("chatter"):
            print("Libraries print as they load.", flush=True)
        self._parser = BuiltinParser(setup)

    def read(self, document):
        if "Buggy" in document:
            raise KeyError("a plugin's bug")

    def parse(self, sentences):
        text = " ".join(sentences)
        for _ in sentences:
            note("parsed")
        if "Poison" in text:
            os.kill(os.getpid(), signal.SIGKILL)
        if "Unparsable" in text:
            raise ValueError("no tree")
        if "Gatekeeper" in text and is_set("gate"):
            note("waiting")
            while is_set("gate"):
                time.sleep(0.02)
        return self._parser.parse(sentences)


@hookimpl
def register_parsers(register):
    register("trap", TrapParser)
