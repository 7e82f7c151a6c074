"""Formats copies of many scripts. Only blanks may change, and a second pass must change nothing.

rcc fmt compares the trees itself and refuses a file if they differ, so no refusal means the same
tree. Usage: property.py RCC SCRATCH [--fragments] [--programs] [--roughened] [FOLDER...]
"""
import json
import pathlib
import random
import re
import subprocess
import sys

from differential.forms import Dialect
from differential.generator import generate

FRAGMENTS = [
    "a", "echo", "2", "x=", "=", "$x", "$#x", "$", "(", ")", "(a b)", "{", "}", "{a}", "`{a}", "`",
    "^", "|", "|[2]", "&&", "&", ";", "\n", "\n\n", "\\\n", "\\", "if(a)", "if not", "for(i in a)",
    "while()", "switch(a){case a", "switch $x\n{\n#c\ncase", "case b", "fn f", "!", "@", "~", ">",
    "<", ">[2=1]", "<{a}", "<\\\n{b}", "[1]", "#c \n", "#\\\n", "'q\n '", "<<E\n t\nE\n", "<<E",
    "\nE\n", "exit", "}}", "# rcc:fmt off\n", "# rcc:fmt on\n",
]


def fragment_scripts():
    """Odd neighbours, which no author would write."""
    chance = random.Random(1)
    for _ in range(3000):
        parts = chance.choices(FRAGMENTS, k=chance.randint(1, 8))
        text = "".join(part + chance.choice(["", " ", "  ", "\t "]) for part in parts)
        yield text.replace("\n", chance.choice(["\n", "\n", "\r\n"])).encode()


def roughened_programs():
    """Blanks at random, so that columns line up by chance."""
    chance = random.Random(2)
    gaps = [" "] * 6 + ["  ", "   ", "\t", " \\\n", " \\\n   ", " \\\n\t"]
    for text in generated_programs():
        yield re.sub(" ", lambda _: chance.choice(gaps), text.decode()).encode()


def generated_programs():
    return (str(generate(seed, max(Dialect))).encode() for seed in range(200))


def folder_scripts(folder):
    for path in sorted(pathlib.Path(folder).rglob("*")):
        if path.is_file():
            with path.open("rb") as file:
                if path.suffix == ".rc" or re.match(rb"#!.*\brc\b", file.readline(256)):
                    yield path.read_bytes()


def run(*arguments):
    return subprocess.run([rcc, *arguments], capture_output=True, text=True, errors="replace")


def without_blanks(text):
    """A backslash may be a continuation, which is a blank too."""
    return re.sub(rb"[\s\\]", b"", text)


rcc, scratch = sys.argv[1], pathlib.Path(sys.argv[2])
scratch.mkdir()
originals = {}
for source in sys.argv[3:]:
    generator = {"--fragments": fragment_scripts, "--programs": generated_programs,
                 "--roughened": roughened_programs}.get(source)
    for text in generator() if generator else folder_scripts(source):
        path = scratch / f"{len(originals)}.rc"
        path.write_bytes(text)
        originals[path] = text

for report in json.loads(run("check", "-Wno-all", "-Wsh-script", "--format=json", scratch).stdout):
    path = pathlib.Path(report["file"])
    path.unlink(missing_ok=True)
    originals.pop(path, None)
assert len(originals) > 100, "too few scripts parse"

for options in ["-w", "-d"]:
    result = run("fmt", options, scratch)
    assert (result.returncode, result.stdout, result.stderr) == (0, "", ""), result
for path, text in originals.items():
    assert without_blanks(path.read_bytes()) == without_blanks(text), path
assert any(path.read_bytes() != text for path, text in originals.items())
