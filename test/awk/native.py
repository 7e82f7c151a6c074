"""Compares awk's machine code with its evaluator."""
import argparse
import os
import sys

import compare
import sandbox
from generate import generate
from listed import SAMPLE, read_cases

# This many stay within what one executable is given machine code for.
BATCH = 50

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rcc", type=os.path.abspath)
parser.add_argument("rcsh", type=os.path.abspath)
parser.add_argument("--count", type=int, default=BATCH)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()

listed = [case for case in read_cases("corners.txt") + read_cases("everyday.txt", SAMPLE)
          if not compare.runs_commands(case)]
seeds = range(options.seed, options.seed + options.count)
generated = [generate(seed, walks=True) for seed in seeds]
batches = [listed, *(generated[at:at + BATCH] for at in range(0, len(generated), BATCH))]

faults = 0
for mode in ("--tools=gnu", "--tools=plan9"):
    def compiled(script):
        return [sandbox.compile_script([options.rcc, mode], script, script.with_suffix(""))]

    for cases in batches:
        evaluated = compare.run(lambda script: [options.rcsh, mode, script], "awk", cases)
        native = compare.run(compiled, "awk", cases)
        faults += compare.report(mode, cases, evaluated, native, same=tuple.__eq__)
sys.exit(faults > 0)
