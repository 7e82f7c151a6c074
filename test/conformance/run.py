"""Runs the conformance cases and compares them with their recorded answers."""
import argparse
import itertools
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import sandbox
from sandbox import Result


def recorded(case):
    def read(suffix):
        file = case.with_suffix(suffix)
        return file.read_bytes() if file.exists() else b""

    return Result(read(".out"), read(".err"), read(".status").decode().strip() or "0")


def agrees(case, got):
    want = recorded(case)
    return want == (got._replace(stderr=want.stderr) if case.parent.name == "departures" else got)


def interpreted(command, cases, launcher):
    return [sandbox.run_script([*launcher, *command, case]) for case in cases]


def compiled(command, cases, launcher):
    with tempfile.TemporaryDirectory() as folder:
        try:
            if len(cases) == 1:
                programs = [sandbox.compile_script(command, cases[0], Path(folder, "case"))]
            else:
                programs = sandbox.compile_batch(command, cases, folder)
        except sandbox.NotCompiled as error:
            return [Result(b"", str(error).encode(), "not compiled")] * len(cases)
        return [sandbox.run_script([*launcher, program]) for program in programs]


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, help="a folder of AREA/NAME.rc",
                        default=Path(__file__).parents[2] / "testdata/conformance")
    parser.add_argument("--only", default="", help="the cases whose AREA/NAME holds this text")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="every Nth case")
    parser.add_argument("--separately", action="store_true",
                        default=bool(os.environ.get("RCC_SEPARATELY")),
                        help="one executable for each case, not for each area")
    parser.add_argument("--launcher", type=str.split, default=[], help="such as an emulator")
    parser.add_argument("how", choices=["shell", "compiler"])
    parser.add_argument("program", type=os.path.abspath)
    parser.add_argument("flags", nargs=argparse.REMAINDER)
    return parser.parse_args()


def main():
    options = parse_options()
    sandbox.reset_inheritance()
    cases = [case for case in sorted(options.cases.resolve().glob("*/*.rc"))
             if options.only in f"{case.parent.name}/{case.stem}"][::options.every]
    batched = options.how == "compiler" and not options.separately
    groups = [list(group) for _, group in
              itertools.groupby(cases, lambda case: case.parent if batched else case)]
    run = compiled if options.how == "compiler" else interpreted

    failed = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        command = [options.program, *options.flags]
        results = pool.map(lambda group: run(command, group, options.launcher), groups)
        for case, got in zip(cases, itertools.chain.from_iterable(results), strict=True):
            if not agrees(case, got):
                failed += 1
                print(f"FAIL {case.parent.name}/{case.stem}\n"
                      f"  want {recorded(case)!r:.600}\n  got  {got!r:.600}")
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
