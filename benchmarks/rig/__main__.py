"""`python -m benchmarks.rig PROGRAM` succeeds if the program is installed."""

import sys

from benchmarks.rig.servers import Missing, program

try:
    program(*sys.argv[1:])
except Missing as missing:
    sys.exit(str(missing))
