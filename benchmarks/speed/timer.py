"""Times calls of whichever release this Python has. throughput.py runs it.

Its argument is `Generator`'s, as JSON. For each line of a method's name and a text, it prints the CPU seconds.
"""

import json
import sys
import time

from quinductor_core import Generator


def main() -> None:
    """Answer lines until there are no more."""
    language, options = json.loads(sys.argv[1])
    generator = Generator(language, **options)
    for method, text in map(json.loads, sys.stdin):
        started = time.process_time()
        getattr(generator, method)(text)
        print(time.process_time() - started, flush=True)


if __name__ == "__main__":
    main()
