"""Compares the in-process awk with the real ones on generated programs."""
import argparse
import os
import sys

import compare
from generate import generate

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("rcsh", type=os.path.abspath)
parser.add_argument("awks", nargs="*", help="gawk, mawk, 9base or plan9port; the default is all")
parser.add_argument("--count", type=int, default=150)
parser.add_argument("--seed", type=int, default=0)
options = parser.parse_args()

failed = False
for name in options.awks or compare.real_awks():
    plan9 = name in ("9base", "plan9port")
    for locale in ["C", "C.UTF-8"] if name == "gawk" else ["C"]:
        # Plan 9's substr loses text that is not ASCII, which is not copied.
        cases = [generate(seed, walks=plan9, wide=not plan9)
                 for seed in range(options.seed, options.seed + options.count)]
        faults, declined = compare.against_real(options.rcsh, name, cases, locale)
        print(f"{name} in {locale}: {faults} differ, {len(declined)} of {len(cases)} declined")
        failed |= faults > 0 or len(declined) > len(cases) / 3
sys.exit(failed)
