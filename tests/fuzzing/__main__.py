"""python -m tests.fuzzing [TARGET...] [--cases N] [--first CASE]

Runs with bounds checks and a memory cap, and prints each distinct failure with its case.
"""

import argparse
import faulthandler
import os
import resource
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

from tests.fuzzing.running import is_read, targets

_MEMORY_CAP = 3 << 30
# The first case may have to compile kernels.
_HANG_SECONDS = 300
_SLOW_SECONDS = 2


def fuzz(name, target, cases):
    failures, read, started = set(), 0, time.process_time()
    for case in cases:
        faulthandler.dump_traceback_later(_HANG_SECONDS, exit=True)
        before = time.process_time()
        # After a crash, the folder that is left names its case.
        with tempfile.TemporaryDirectory(prefix=f"{name}-{case}-") as folder:
            os.environ["LANESCOPE_CACHE_DIR"] = f"{folder}/cache"
            (inputs := Path(folder, "inputs")).mkdir()
            try:
                read += is_read(target, case, inputs)
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                if (place := (type(error), frame.filename, frame.lineno)) not in failures:
                    failures.add(place)
                    print(f"{name}, case {case}:\n{traceback.format_exc(-6)}", flush=True)
        if case != cases[0] and (taken := time.process_time() - before) > _SLOW_SECONDS:
            print(f"{name}, case {case}: took {taken:.0f} s", flush=True)
    seconds = time.process_time() - started
    print(f"{name}: {len(cases):,} cases, {read:,} read, {len(failures)} faults, {seconds:.0f} s")
    return not failures


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--cases", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0)
    options = parser.parse_args()
    os.environ["NUMBA_BOUNDSCHECK"] = "1"
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_CAP, _MEMORY_CAP))
    faulthandler.enable()
    warnings.simplefilter("error", RuntimeWarning)
    known, cases = targets(), range(options.first, options.first + options.cases)
    passed = [fuzz(name, known[name], cases) for name in options.names or known]
    sys.exit(not all(passed))


main()
