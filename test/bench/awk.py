"""The built-in awk against mawk, and the workloads that spend their time in awk."""
import shutil
import statistics
import subprocess
from pathlib import Path

import sandbox
from bench import report
from bench.measure import Trial, measure
from bench.report import milliseconds, ratio

PROGRAMS = Path(__file__).parent / "Inputs/awk"
# Each has no twin in sh. These are the options that it is compiled with.
AWK_WORKLOADS = {"glue": [],
                 **dict.fromkeys(["numbers", "logs", "markup", "stream"], ["--tools=gnu"])}
LOG = r"""BEGIN {
    split("GET GET GET POST HEAD", verb, " ")
    split("html css png xml", kind, " ")
    for (i = 0; i < 300000; i++) {
        n = (n * 75 + 74) % 65537
        printf "10.0.%d.%d - [%02d:%02d] %s /docs/%d/page%d.%s %d %d %.3f\n", n % 13, n % 251,
            i % 24, i % 60, verb[n % 5 + 1], n % 40, n % 997, kind[n % 4 + 1], n % 23 ? 200 : 404,
            n % 9000, n / 9000
    }
}"""


def with_mawk(bench):
    """An environment in which `awk` is mawk."""
    folder = bench.scratch / "mawk"
    if not folder.exists():
        folder.mkdir()
        (folder / "awk").symlink_to(shutil.which("mawk"))
    return {**sandbox.ENVIRONMENT, "PATH": f"{folder}:{sandbox.ENVIRONMENT['PATH']}"}


def awk(bench):
    """awk programs of the usual kinds, against mawk"""
    log = bench.write("log", subprocess.check_output(["mawk", LOG], text=True))
    rows, gains = [], []
    for program in sorted(PROGRAMS.glob("*.awk")):
        text = program.read_text()
        script = bench.write(f"awk-{program.stem}.rc", f"awk '{text}' {log}\n")
        mawk = [shutil.which("mawk"), "-f", program, log]
        output = subprocess.check_output(mawk, env=sandbox.ENVIRONMENT)
        trials = [Trial(command, output) for command in (
            [bench.executable(script, "--tools=gnu")], [bench.rcsh, "--tools=gnu", script], mawk)]
        measure(trials, bench.options)
        gains.append([trials[2].seconds / trial.seconds for trial in trials[:2]])
        rows.append([text.splitlines()[0].strip("# ."), *map(milliseconds, trials),
                     *map(report.figure, gains[-1])])
    means = [report.figure(statistics.geometric_mean(column)) for column in zip(*gains)]
    report.table("awk against mawk",
                 ["Program", "Machine code, ms", "Evaluator, ms", "mawk, ms",
                  "Machine code, times as fast", "Evaluator, times as fast"],
                 [*rows, ["Geometric mean", "", "", "", *means]])


def awk_workloads(bench, names, folder, other_rcs):
    others = [(shell, {}) for shell in other_rcs]
    if plan9port := sandbox.tree("plan9port"):
        others.append((plan9port / "bin/rc", {"PLAN9": str(plan9port)}))
    rows = []
    for name in names:
        script, flags = folder / f"{name}.rc", AWK_WORKLOADS[name]
        output = script.with_suffix(".out").read_bytes()
        commands = [([bench.executable(script, *flags)], {}), ([bench.rcsh, *flags, script], {}),
                    *(([shell, script], settings) for shell, settings in others)]
        trials = [Trial(command, output, environment={**with_mawk(bench), **settings})
                  for command, settings in commands]
        measure(trials, bench.options)
        ours, evaluated, fastest = *trials[:2], min(trials[2:], key=lambda trial: trial.seconds)
        rows.append([" ".join([name, *flags]), *map(milliseconds, (ours, evaluated, fastest)),
                     ratio(fastest, ours), ratio(fastest, evaluated), ours.processes])
    report.table("Workloads with awk, against the fastest other rc with mawk",
                 ["Workload", "rcc, ms", "rcsh, ms", "Other rc, ms", "rcc, times as fast",
                  "rcsh, times as fast", "Processes, rcc"], rows)
