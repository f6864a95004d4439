"""Times the authors' package. matching.py runs this with their Python 3.9.

python authors.py TEMPLATES_FOLDER TREES.conllu
"""

import json
import sys
import time
from importlib import import_module
from unittest.mock import MagicMock


def main(folder: str, conllu: str) -> None:
    """Print the CPU seconds of loading and of matching, and the number of candidates."""
    # Their package imports Stanza, and matching does not use it.
    sys.modules.update({name: MagicMock() for name in ("stanza", "stanza.utils", "stanza.utils.conll")})
    theirs, udon2 = import_module("quinductor"), import_module("udon2")
    started = time.process_time()
    guards = theirs.load_guards([f"{folder}/guards.txt"])
    templates = theirs.load_templates([f"{folder}/templates.txt"])
    loading = time.process_time() - started
    trees = udon2.ConllReader.read_file(conllu)
    started = time.process_time()
    found = sum(len(theirs.core.overgenerate_questions([tree], guards, templates, {})) for tree in trees)
    print(json.dumps([loading, time.process_time() - started, found]))


if __name__ == "__main__":
    main(*sys.argv[1:])
