"""Runs the examples of the manual. Usage: examples.py rules|tour BIN PAGE

rules: each rc block must print what its `#>` comments say.
tour: each rc block is saved under the file name that comes last before it, and each command of a
console block must print the lines below it.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"(.*?)```(rc|console)\n(.*?)```", re.S)


def expect(command, output, folder, programs):
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True,
                          stdin=subprocess.DEVNULL,
                          env={"PATH": f"{programs}:/usr/bin:/bin", "LC_ALL": "C", "HOME": folder})
    assert done.stdout == output, f"{command}\ngave {done.stdout!r}, not {output!r}"


def rules(blocks, programs):
    for _, _, script in blocks:
        with tempfile.TemporaryDirectory() as folder:
            output = "".join(re.findall(r"#> (.*\n)", script))
            expect(["rcsh", "-c", script], output, folder, programs)


def tour(blocks, programs):
    with tempfile.TemporaryDirectory() as folder:
        for prose, language, text in blocks:
            if language == "rc":
                Path(folder, re.findall(r"`(\w+\.rc)`", prose)[-1]).write_text(text)
            for command, output in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
                expect(["sh", "-c", command], output, folder, programs)


kind, programs, page = sys.argv[1:]
blocks = BLOCK.findall(Path(page).read_text())
assert blocks, "no examples"
{"rules": rules, "tour": tour}[kind](blocks, programs)
