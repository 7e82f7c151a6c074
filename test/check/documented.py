"""Checks that the manual lists every warning, with a wrong example that gives it alone and a right
example that gives none. Given flags for the compiler, it runs the examples of the warnings that
only compiling gives, and otherwise all the rest."""
import json
import pathlib
import re
import subprocess
import sys

rcc, manual, scratch = sys.argv[1], pathlib.Path(sys.argv[2]), pathlib.Path(sys.argv[3])
flags = sys.argv[4:]
SECTION = re.compile(r"\n### (\S+)\n.*?Wrong:\n```rc\n(.*?)```\nRight:\n```rc\n(.*?)```", re.S)
COMPILER_ONLY = {"tool-form"}


def run(*arguments):
    return subprocess.run([rcc, *arguments], capture_output=True, text=True, check=True)


listed = re.findall(r"^  (\S+)", run("check", "--help").stdout.split("Warnings:")[1], re.M)
sections = SECTION.findall(manual.read_text())
assert [name for name, _, _ in sections] == listed, "the manual and --help list different warnings"

scratch.mkdir()
expected = set()
for name, wrong, right in sections:
    if (name in COMPILER_ONLY) != bool(flags):
        continue
    (scratch / f"{name}.wrong.rc").write_text(wrong)
    (scratch / f"{name}.right.rc").write_text(right)
    expected.add((f"{name}.wrong.rc", name))

if flags:
    found = {(path.name, name) for path in scratch.iterdir()
             for name in re.findall(r"\[([a-z-]+)\]$", run(*flags, path).stderr, re.M)}
else:
    # Scripts that are checked together know each other's names, which could hide a warning.
    groups = [list(scratch.glob("*.wrong.rc")), *([path] for path in scratch.glob("*.right.rc"))]
    reports = [report for paths in groups
               for report in json.loads(run("check", "-Wall", "--format=json", *paths).stdout)]
    found = {(pathlib.Path(report["file"]).name, report["name"]) for report in reports}
assert found == expected, f"missing: {expected - found}; unexpected: {found - expected}"
