"""A benchmark: what ten times the size costs in time and memory, as a Markdown table.

Usage: PYTHONPATH=test python3 test/robust/scaling.py shell|compiler PROGRAM [OPTION...]

Time is the CPU time of all processes, the least of three runs. Memory is the peak resident size of
the largest process. Compiling is not counted.
"""
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import sandbox
from engine import Engine
from large import CAPPED, WORKLOADS


def run_once(command, folder, expected):
    # A child's peak starts at that of its parent, so a small program must stand in between.
    timed = ["/usr/bin/time", "--format=%M", "--output=peak", *CAPPED, *command]
    with subprocess.Popen(timed, cwd=folder, env=sandbox.ENVIRONMENT, stdout=subprocess.PIPE,
                          text=True) as child:
        output = child.stdout.read()
        usage = os.wait4(child.pid, 0)[2]
    if output != expected:
        sys.exit(f"{command}: expected {expected!r}, got {output!r}")
    return usage.ru_utime + usage.ru_stime, int((folder / "peak").read_text()) / 1024


def measure(engine, workload, size):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        script, expected = workload.make(size, folder)
        command = engine.command(script, folder)
        return min(run_once(command, folder, expected) for _ in range(3))


def main():
    engine = Engine(sys.argv[1:])
    print("| Workload | Size | Seconds | Against a tenth | MB | Against a tenth |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, workload in WORKLOADS.items():
        small_time, small_memory = measure(engine, workload, workload.size // 10)
        time, memory = measure(engine, workload, workload.size)
        print(f"| `{name}` | {workload.size:,} | {time:.2f} | {time / small_time:.1f} "
              f"| {memory:.0f} | {memory / small_memory:.1f} |", flush=True)


main()
