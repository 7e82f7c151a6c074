"""Each filter in-process against the real program, at several sizes, from a file and a pipe."""
import random
import shlex

import sandbox
from bench import report
from bench.measure import Trial, time_runs

COMMON = ["cat", "tr a-z A-Z", "tr -d aeiou", "tr -cs a-z _", "wc -l", "wc", "tee copy", "sha1sum",
          "grep spool", "grep -c 'l.*e [0-9]'", "sed s/a/b/g", "sed -n /spool/p", "sort",
          "sort -k2,2 -k6nr", "tail -n 5", "tail -n LINES", "tail -n +5", "uniq", "uniq -c", "fmt",
          "seq LINES"]
FILTERS = {"GNU": [*COMMON, "cut -f2 '-d '", "head -n LINES"],
           "9base": [*(text for text in COMMON if not text.startswith("wc")), "read -m"]}
# The middle one is the largest that is not left to the real program.
SIZES = {"20 kB": 20_000, "1 MB": 1_000_000, "20 MB": 20_000_000}
# The writer is a program that is no tool, so that the filter gets a stream.
FEEDS = {"file": "{} <input", "pipe": "dd 'bs=64k' 'status=none' <input | {}"}
WORDS = "build cache index logs mail notes pages photos queue spool users works".split()
LIMIT = 1.25


def text_of(size):
    chance = random.Random(1)
    lines = "".join(f"{' '.join(chance.choices(WORDS, k=5))} {chance.randrange(10 ** 6)}\n"
                    for _ in range(30_000))
    text = (lines * (size // len(lines) + 1))[:size]
    return text[:text.rindex("\n") + 1]


def ratio(bench, system, script):
    """The same shell runs both, so that only the tool differs."""
    environment = dict(sandbox.ENVIRONMENT)
    if system == "9base":
        environment["PATH"] = f"{sandbox.NINE_BASE}/bin:{environment['PATH']}"
        script = script.replace("dd ", "/bin/dd ")
    trials = [Trial([bench.rcsh, *flags, "-c", script], folder=bench.scratch,
                    environment=environment) for flags in ([], ["--tools=none"])]
    ours, real = (sandbox.execute(trial.command, bench.scratch, environment) for trial in trials)
    assert ours == real and not real.stderr, f"wrong result from {shlex.quote(script)}"
    share = bench.options.seconds / bench.options.rounds / 10
    for _ in range(bench.options.rounds):
        for trial in trials:
            time_runs(trial, max(1, int(share / trial.seconds)) if trial.times else 1)
    return min(trials[0].times) / min(trials[1].times)


def filters(bench):
    """each filter against the real program, by size, from a file and from a pipe"""
    rows = {(system, text): [] for system, texts in FILTERS.items() for text in texts}
    for size in SIZES.values():
        lines = bench.write("input", text_of(size)).read_text().count("\n")
        for (system, text), cells in rows.items():
            for feed, script in FEEDS.items():
                reads = feed == "file" or not text.startswith("seq")
                cells.append(reads and ratio(bench, system,
                                             script.format(text.replace("LINES", str(lines)))))

    def cell(value):
        return "" if not value else f"**{value:.2f}**" if value > LIMIT else f"{value:.2f}"

    report.table(f"Time of a filter over that of the real program; bold is above {LIMIT}",
                 ["Filter", *(f"{size} {feed}" for size in SIZES for feed in FEEDS)],
                 [[f"{system} `{text}`", *map(cell, cells)]
                  for (system, text), cells in rows.items()])
