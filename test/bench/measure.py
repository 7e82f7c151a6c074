"""Times commands with hyperfine, once each has been seen to give the right output."""
import json
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import sandbox

MOST_RUNS = 1000


@dataclass
class Trial:
    command: list
    output: bytes = b""
    folder: Path = None  # Without one, each run starts in an empty folder.
    environment: dict = field(default_factory=lambda: sandbox.ENVIRONMENT)
    status: str = None  # If it matters.
    # The results:
    times: list = field(default_factory=list)
    peak_kib: int = 0
    processes: int = 0

    @property
    def seconds(self):
        return statistics.median(self.times)


def observe(trial):
    """Checks the output, and finds the peak memory and the processes created."""
    with sandbox.empty_folder() as empty:
        calls, memory = empty.with_name("calls"), empty.with_name("memory")
        result = sandbox.execute(
            ["strace", "--follow-forks", "--seccomp-bpf", "--successful-only", "--signal=none",
             "--trace=/^(clone3?|v?fork)$", f"--output={calls}",
             "time", "--quiet", "--format=%M", f"--output={memory}", *trial.command],
            trial.folder or empty, trial.environment, seconds=600)
        if result.stdout != trial.output or trial.status not in (None, result.status):
            sys.exit(f"bench: wrong result from {shlex.join(map(str, trial.command))}:\n"
                     f"{result!r:.2000}")
        trial.peak_kib = int(memory.read_text())
        # The first of these is the command itself.
        trial.processes = len(re.findall(r"(?m)^\d+ +(?:clone3?|v?fork)\((?!.*CLONE_THREAD)",
                                         calls.read_text())) - 1


def time_runs(trial, runs):
    with tempfile.TemporaryDirectory() as scratch:
        report, empty = Path(scratch, "report.json"), Path(scratch, "empty")
        empty.mkdir()

        def hyperfine(runs, *options):
            subprocess.run([shutil.which("hyperfine"), "--shell=none", "--ignore-failure",
                            "--output=pipe", f"--runs={runs}", f"--export-json={report}", *options,
                            shlex.join(map(str, trial.command))],
                           cwd=trial.folder or empty, env=trial.environment, check=True,
                           capture_output=True)
            trial.times += json.loads(report.read_text())["results"][0]["times"]

        # Emptying the folder disturbs the caches, so only a command that writes there pays for it.
        hyperfine(1)
        if runs > 1:
            emptying = shlex.join(["find", str(empty), "-mindepth", "1", "-delete"])
            hyperfine(runs - 1, *(["--prepare", emptying] if any(empty.iterdir()) else []))


def measure(trials, options):
    """Takes the trials in turn, round after round, so that a change in load touches them all."""
    for trial in trials:
        observe(trial)
    for _ in range(options.rounds):
        for trial in trials:
            share = options.seconds / options.rounds
            runs = int(share / trial.seconds) if trial.times else 1
            time_runs(trial, max(1, min(runs, MOST_RUNS)))
