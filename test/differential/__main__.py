"""Runs generated rc programs in every way there is, and shrinks those whose outcomes differ."""
import argparse
import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

import sandbox
from differential import formatting, subjects
from differential.forms import Dialect
from differential.generator import generate
from differential.tree import shrink

DIALECTS = {"9base": Dialect.NINE_BASE, "plan9port": Dialect.PLAN9PORT, "plain": Dialect.RCC,
            "plain-plan9": Dialect.PLAN9_SYSTEM}
SUBJECTS = ["plain", "rcsh", "llvm", "cpp", "fmt"]
REPEATS = 5


def write_scripts(programs, folder):
    scripts = [Path(folder, f"{number}.rc") for number in range(len(programs))]
    for script, program in zip(scripts, programs):
        script.write_text(str(program))
    return scripts


def is_runaway(outcome):
    """Now and then a program doubles a list in a loop."""
    return outcome.status == "timeout" or "Argument list too long" in repr(outcome)


class Tester:
    def __init__(self, options, scratch):
        self.options = options
        self.rcc = options.bin / "rcc"
        ours = subjects.ours(options.bin, scratch, options.tools, options.against == "plain-plan9")
        if options.against.startswith("plain"):
            self.reference = ours[0]
        else:
            root = sandbox.NINE_BASE if options.against == "9base" else sandbox.tree("plan9port")
            self.reference = subjects.foreign(options.against, root, scratch, options.tools)
        self.reference.seconds = 5
        self.subjects = [subject for subject in ours
                         if subject.name in options.only and subject is not self.reference]

    def difference(self, subject, program, repeats=REPEATS):
        """Gives the two outcomes, unless the subject can give one that the reference can."""
        with tempfile.TemporaryDirectory() as folder:
            scripts = write_scripts([program], folder)
            wanted = self.reference.outcomes(scripts, repeats)
            if any(map(is_runaway, wanted)):
                return None
            got = subject.outcomes(scripts, repeats)
        return next(((wanted[0], outcome) for outcome in got if outcome not in wanted), None)

    def report(self, seed, subject, program, want, got):
        """Shrinks the program, if it differs by itself too, and describes the difference."""
        if self.difference(subject, program):
            small = shrink(program, lambda tree: self.difference(subject, tree, 1),
                           self.options.shrink)
            if outcomes := self.difference(subject, small):
                program, (want, got) = small, outcomes
        lines = [f"  {field} of {who.name}: {value!r:.500}"
                 for field, *values in zip(want._fields, want, got) if values[0] != values[1]
                 for who, value in zip((self.reference, subject), values)]
        return f"FAIL seed {seed}, {subject.name}\n{program}" + "\n".join(lines)

    def format_reports(self, seeds, programs):
        # One run for the whole batch, as starting rcc takes longer than formatting does.
        if not formatting.fault(self.rcc, "".join(map(str, programs))):
            return {}
        reports = {}
        for seed, program in zip(seeds, programs):
            if formatting.fault(self.rcc, str(program)):
                small = shrink(program, lambda tree: formatting.fault(self.rcc, str(tree)),
                               self.options.shrink)
                reports[seed] = f"FAIL seed {seed}\n{small}{formatting.fault(self.rcc, str(small))}"
        return reports or {seeds[0]: f"FAIL seeds {seeds}: rcc fmt fails on them together"}

    def test(self, seeds):
        """Maps each seed that did not pass to its report, or to None if it ran away."""
        programs = [generate(seed, DIALECTS[self.options.against]) for seed in seeds]
        reports = self.format_reports(seeds, programs) if "fmt" in self.options.only else {}
        with tempfile.TemporaryDirectory() as folder:
            scripts = write_scripts(programs, folder)
            wanted = self.reference.outcomes(scripts)
            kept = []
            for seed, program, script, want in zip(seeds, programs, scripts, wanted):
                if want.status == "not compiled":
                    reports[seed] = f"FAIL seed {seed}\n{program}{want.stderr.decode()}"
                elif is_runaway(want):
                    reports.setdefault(seed, None)
                else:
                    kept.append((seed, program, script, want))
            for subject in self.subjects:
                outcomes = subject.outcomes([script for _, _, script, _ in kept])
                for (seed, program, _, want), got in zip(kept, outcomes):
                    if got != want and seed not in reports:
                        reports[seed] = self.report(seed, subject, program, want, got)
        return reports


def parse_options():
    parser = argparse.ArgumentParser(prog="differential", description=__doc__)
    parser.add_argument("bin", type=lambda name: Path(name).resolve(),
                        help="the folder of rcc and rcsh")
    parser.add_argument("--against", choices=DIALECTS,
                        default="plan9port" if sandbox.tree("plan9port") else "9base",
                        help="plain is rcc with everything off, which lets programs use "
                        "departures. plain-plan9 adds --system=plan9 and its name space")
    parser.add_argument("--tools", choices=["gnu", "9base", "plan9"],
                        help="build these tools in, and give the reference the real ones")
    parser.add_argument("--user", type=int, metavar="ID", help="for root: run as this user")
    parser.add_argument("--seed", type=int, default=0, help="of the first program")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--only", nargs="+", choices=SUBJECTS, default=SUBJECTS)
    parser.add_argument("--batch", type=int, default=25, help="programs in one executable")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--shrink", type=int, default=400, help="most attempts for one program")
    parser.add_argument("--print", action="store_true", help="show the first program and stop")
    options = parser.parse_args()
    if (options.against == "plan9port" or options.tools == "plan9") \
            and not sandbox.tree("plan9port"):
        parser.error("set RCC_PLAN9PORT to plan9port's folder")
    return options


def main():
    options = parse_options()
    if options.print:
        print(generate(options.seed, DIALECTS[options.against]), end="")
        return 0
    sandbox.reset_inheritance()
    if options.user is not None:
        os.setgroups([])
        os.setgid(options.user)
        os.setuid(options.user)
    seeds = range(options.seed, options.seed + options.count)
    batches = [seeds[at:at + options.batch] for at in range(0, len(seeds), options.batch)]
    failed = skipped = 0
    # Since Python 3.14 workers are not forked by default, and could not find this module.
    workers = multiprocessing.get_context("fork")
    with tempfile.TemporaryDirectory() as scratch, workers.Pool(options.jobs) as pool:
        for batch, reports in zip(batches, pool.imap(Tester(options, scratch).test, batches)):
            for seed, report in reports.items():
                print(report or f"SKIP seed {seed}", end="\n\n", flush=True)
                failed += report is not None
                skipped += report is None
            if batch.stop % 1000 == 0:
                print(f"reached seed {batch.stop}", file=sys.stderr)
    print(f"{len(seeds) - failed - skipped} passed, {failed} failed, {skipped} skipped")
    return 1 if failed or skipped > len(seeds) / 2 else 0


if __name__ == "__main__":
    sys.exit(main())
