import sys

from support import ROOT

# The folder, not the root, so that the tests go on measuring the installed core.
sys.path.append(str(ROOT / "benchmarks"))
