"""Measure speed beside the baselines, and write the table and plot of docs/performance.md."""

import sys
import traceback
from argparse import ArgumentParser

from benchmarks.harness.news import SIZES
from benchmarks.harness.report import Result, publish, table
from benchmarks.harness.running import NAMES, run, set_up
from benchmarks.rig.servers import Missing


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"only these, of: {', '.join(NAMES)}")
    parser.add_argument("--size", choices=SIZES, default="quick", help="(default: %(default)s)")
    parser.add_argument("--dry-run", action="store_true", help="print the figures and write nothing")
    options = parser.parse_args()
    if unknown := set(options.names) - set(NAMES):
        parser.error(f"there is no benchmark {min(unknown)!r}; choose from: {', '.join(NAMES)}")
    failed = []
    with set_up(SIZES[options.size]) as bench:
        for name in options.names or NAMES:
            print(f"Measuring {name}…", file=sys.stderr)
            try:
                result = Result.of(options.size, run(name, bench))
            except Missing as missing:
                print(f"Skipped {name}, which {missing}.", file=sys.stderr)
            except Exception:
                traceback.print_exc()
                failed.append(name)
            else:
                print(table({name: result}), flush=True)
                if not options.dry_run:
                    result.keep(name)
                    publish(NAMES)
    if failed:
        sys.exit(f"Failed, so their last figures stay: {', '.join(failed)}.")


if __name__ == "__main__":
    try:
        main()
    except Missing as missing:
        sys.exit(f"Measuring {missing}.")
