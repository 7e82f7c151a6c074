"""Checks small scripts, each alone. A blank line ends a script. A line that ends in `#: NAME...`
must get those warnings from -Wall, and no other line may get any. Usage: marked.py RCC FILE"""
import json
import pathlib
import subprocess
import sys

rcc, text = sys.argv[1], pathlib.Path(sys.argv[2]).read_text()
wrong, first = [], 1
for script in text.split("\n\n"):
    lines = script.split("\n")
    expected = sorted((first + i, name) for i, line in enumerate(lines)
                      for name in line.partition(" #: ")[2].split())
    # The programs that happen to be installed must not matter.
    output = subprocess.run([rcc, "check", "-Wall", "--format=json", "-"], input=script + "\n",
                            env={"PATH": "/nonexistent"}, capture_output=True, text=True).stdout
    found = sorted((first + report["line"] - 1, report["name"]) for report in json.loads(output))
    if found != expected:
        wrong.append(f"expected {expected}, found {found}")
    first += len(lines) + 1
assert not wrong, "\n".join(["", *wrong])
