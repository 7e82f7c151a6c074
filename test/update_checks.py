#!/usr/bin/env python3
"""Regenerates the golden lines of lit tests.

usage: test/update_checks.py BUILD [FILE...]

A test takes part if it has a line `# GOLDEN: COMMAND`, with the command of its RUN line. All from
its first CHECK line on is replaced by what that command prints. Read the diff before committing.
"""
import re
import subprocess
import sys
from pathlib import Path


def check_line(index, line):
    """One line of output as a directive, with FileCheck's own syntax kept literal."""
    if not line:
        return "# CHECK-EMPTY:"
    kind = "CHECK-NEXT" if index else "CHECK"
    literal = "{LITERAL}" if re.search(r"\[\[|\{\{", line) else ""
    # Strict whitespace counts what follows the colon, so short prefixes are padded in front.
    return f"# {kind + literal:>10}:{line}"


def update(test, build):
    text = test.read_text()
    golden = re.search(r"^# GOLDEN: (.*)$", text, re.M)
    if not golden:
        return
    script = re.split(r"^# +CHECK\b", text, maxsplit=1, flags=re.M)[0]
    test.write_text(script)
    command = golden[1].replace("%rcc", f"{build}/bin/rcc").replace("%s", str(test))
    output = subprocess.run(["bash", "-c", command], stdout=subprocess.PIPE, text=True).stdout
    lines = [check_line(*pair) for pair in enumerate(output.splitlines())]
    test.write_text(script + "\n".join(lines) + "\n")


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    for test in map(Path, sys.argv[2:] or sorted(Path(__file__).parent.glob("*/*.rc"))):
        if b"# GOLDEN:" in test.read_bytes():
            update(test, sys.argv[1])


if __name__ == "__main__":
    main()
