"""Measures rcc beside other shells and prints Markdown tables."""
import argparse
import shlex
import subprocess
import tempfile
from pathlib import Path

import sandbox
from bench import report
from bench.awk import AWK_WORKLOADS, awk, awk_workloads
from bench.editing import editing
from bench.filters import filters
from bench.long_script import long_script
from bench.measure import Trial, measure
from bench.report import milliseconds, ratio
from bench.werc import werc

WORKLOADS = Path(__file__).parents[2] / "testdata/workloads"
OTHER_RCS = {"9base": sandbox.NINE_BASE / "bin/rc", "Debian rc": "/usr/bin/rc.byron"}
SH_SHELLS = {"dash": "/bin/dash", "bash": "/bin/bash", "ksh93": "/bin/ksh93"}
C_COMPILER = ["clang", "-O2", "-static"]
SPAWN_LOOP = Path(__file__).parent / "Inputs/spawn.c"
PASS_SCRIPTS = Path(__file__).parent / "Inputs/passes"
HELLO = '#include <stdio.h>\nint main(void) { puts("hello"); }\n'


class Bench:
    def __init__(self, options, scratch):
        self.options, self.scratch = options, scratch
        self.rcc = [options.build / "bin/rcc", *shlex.split(options.flags)]
        self.rcsh = options.build / "bin/rcsh"

    def write(self, name, text):
        (self.scratch / name).write_text(text)
        return self.scratch / name

    def executable(self, script, *flags):
        return sandbox.compile_script([*self.rcc, *flags], script,
                                      self.scratch / "".join([script.stem, *flags]))

    def compiled(self, workload):
        return Trial([self.executable(WORKLOADS / f"{workload}.rc")],
                     (WORKLOADS / f"{workload}.out").read_bytes())

    def compiled_c(self, source):
        return sandbox.compile_script(C_COMPILER, source, self.scratch / f"{source.stem}-c")

    def compare(self, title, rows):
        """Each row is a label, our trial, a label for the other and its trial."""
        for _, ours, _, other in rows:
            measure([trial for trial in (ours, other) if not trial.times], self.options)
        report.table(title, ["What", "ms", "Against", "ms", "Ratio"],
                     [[label, milliseconds(ours), against, milliseconds(other), ratio(ours, other)]
                      for label, ours, against, other in rows])

    def workloads(self, names):
        plan9port = sandbox.tree("plan9port")
        others = {**({"plan9port": plan9port / "bin/rc"} if plan9port else {}), **OTHER_RCS}
        results = {}
        for name in names:
            trials = results[name] = {"rcc": self.compiled(name)}
            script, output = WORKLOADS / f"{name}.rc", trials["rcc"].output
            for shell, path in {"rcsh": self.rcsh, **others}.items():
                trials[shell] = Trial([path, script], output)
            if plan9port:
                trials["plan9port"].environment = {**sandbox.ENVIRONMENT, "PLAN9": str(plan9port)}
            for shell, path in ({} if self.options.no_sh else SH_SHELLS).items():
                arrays = shell != "dash" and script.with_suffix(".ksh").exists()
                trials[shell] = Trial([path, script.with_suffix(".ksh" if arrays else ".sh")],
                                      output)
            measure(trials.values(), self.options)

        def table(title, cell):
            report.table(title, ["Workload", *results[names[0]]],
                         [[name, *(cell(trial, trials) for trial in trials.values())]
                          for name, trials in results.items()])

        table("Median time, ms", lambda trial, _: milliseconds(trial))
        table("Times as fast as the fastest other rc", lambda trial, trials: report.figure(
            min(trials[shell].seconds for shell in others) / trial.seconds))
        table("Peak memory of the largest process, MiB",
              lambda trial, _: f"{trial.peak_kib / 1024:.1f}")
        table("Processes created", lambda trial, _: trial.processes)
        if self.options.chart:
            self.options.chart.write_text(report.chart(results))

    def launch(self):
        """start-up against an empty static C program, and rcsh against 9base"""
        empty = self.compiled_c(self.write("empty.c", "int main(void) {}\n"))
        script = WORKLOADS / "startup.rc"
        kept = Trial([self.rcc[0], "run", script], script.with_suffix(".out").read_bytes())
        kept.environment = {**sandbox.ENVIRONMENT, "XDG_CACHE_HOME": str(self.scratch / "kept")}
        self.compare("Start-up", [
            ("compiled `startup`", self.compiled("startup"), "empty static C", Trial([empty])),
            ("`rcsh -c ''`", Trial([self.rcsh, "-c", ""]),
             "9base", Trial([OTHER_RCS["9base"], "-c", ""])),
            ("`rcc run` of `startup`, unchanged", kept,
             "9base", Trial([OTHER_RCS["9base"], script], kept.output))])

    def size(self):
        """the size of executables"""
        long = self.executable(self.write("long.rc", long_script(500)))
        programs = {"compiled `startup`": self.compiled("startup").command[0],
                    "500 lines": long, "rcsh": self.rcsh}
        report.table("Size", ["Executable", "Bytes"],
                     [[name, f"{path.stat().st_size:,}"] for name, path in programs.items()])

    def program(self):
        """running a real program, against a C loop of vfork, execve and wait"""
        ours = self.compiled("spawn")
        loop = Trial([self.compiled_c(SPAWN_LOOP)], ours.output)
        self.compare("Running a program 500 times", [("compiled `spawn`", ours, "C loop", loop)])

    def compile(self):
        """compile time of 500 and 5,000 lines, against clang on hello world"""
        def trial(compiler, source):
            return Trial([*compiler, source, "-o", self.scratch / "output"], status="0")

        hello = trial(C_COMPILER, self.write("hello.c", HELLO))
        rows = []
        for backend in ("llvm", "cpp"):
            short, long = (trial([*self.rcc, f"--backend={backend}"],
                                 self.write(f"{lines}.rc", long_script(lines)))
                           for lines in (500, 5000))
            rows += [(f"500 lines, {backend}", short, f"`{shlex.join(C_COMPILER)}`", hello),
                     (f"5,000 lines, {backend}", long, "500 lines", short)]
        self.compare("Compile time", rows)

    def backends(self):
        """the workloads through the C++ back end, against the LLVM one"""
        rows = []
        for name in (name for name in all_workloads() if name not in AWK_WORKLOADS):
            llvm = self.compiled(name)
            cpp = Trial([self.executable(WORKLOADS / f"{name}.rc", "--backend=cpp")], llvm.output)
            rows.append((f"`{name}`, cpp", cpp, "llvm", llvm))
        self.compare("The two back ends", rows)

    def passes(self):
        """each pass on the kind of loop that it is for, against leaving it out"""
        listing = subprocess.run([*self.rcc, "--list-passes"], capture_output=True, text=True,
                                 check=True).stdout
        rows = []
        for name in (line.split()[0] for line in listing.splitlines() if "(required)" not in line):
            script = PASS_SCRIPTS / f"{name}.rc"
            output = sandbox.run_script([self.rcsh, script]).stdout
            trials = [Trial([self.executable(script, *flags)], output)
                      for flags in ([], [f"--no-pass={name}"])]
            measure(trials, self.options)
            purpose = script.read_text().splitlines()[0].strip("# .")
            rows.append([f"`{name}`", purpose, *map(milliseconds, trials), ratio(*trials[::-1])])
        report.table("Passes", ["Pass", "Loop", "With, ms", "Without, ms", "Gain"], rows)


SECTIONS = {section.__name__: section for section in
            (Bench.launch, Bench.size, Bench.program, Bench.compile, Bench.backends,
             Bench.passes, werc, filters, editing, awk)}


def all_workloads():
    return sorted(script.stem for script in WORKLOADS.glob("*.rc"))


def parse_options():
    names = [f"  workloads  all of {' '.join(all_workloads())}",
             *(f"  {name:10} {section.__doc__}" for name, section in SECTIONS.items())]
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__,
                                     epilog="\n".join(["names (the default is all):", *names]),
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--build", type=lambda name: Path(name).resolve(), required=True,
                        help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=3,
                        help="each command runs at least once in each (default 3)")
    parser.add_argument("--seconds", type=float, default=0.5,
                        help="to spend on each command, over all rounds (default 0.5)")
    parser.add_argument("--flags", default="", help="for rcc, as in --flags=--backend=cpp")
    parser.add_argument("--no-sh", action="store_true", help="leave out dash, bash and ksh93")
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the workloads as SVG")
    options = parser.parse_intermixed_args()

    if unknown := set(options.names) - {"workloads", *all_workloads(), *SECTIONS}:
        parser.error(f"no benchmark is named {min(unknown)}")
    if "werc" in options.names and not sandbox.tree("werc"):
        parser.error("set RCC_WERC to werc's folder")
    if options.rounds < 1:
        parser.error("there must be a round")
    options.names = options.names or [name for name in ("workloads", *SECTIONS)
                                      if name != "werc" or sandbox.tree("werc")]
    options.workloads = [name for name in all_workloads() if {name, "workloads"} & {*options.names}]
    if options.chart and not set(options.workloads) - set(AWK_WORKLOADS):
        parser.error("the chart needs a workload that has a twin in sh")
    return options


def main():
    options = parse_options()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options, Path(scratch))
        if names := [name for name in options.workloads if name not in AWK_WORKLOADS]:
            bench.workloads(names)
        if names := [name for name in options.workloads if name in AWK_WORKLOADS]:
            awk_workloads(bench, names, WORKLOADS, OTHER_RCS.values())
        for name, section in SECTIONS.items():
            if name in options.names:
                section(bench)


if __name__ == "__main__":
    main()
