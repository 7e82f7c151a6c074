"""Runs every awk program in plan9port and werc, in-process and for real. Usage: RCSH"""
import os
import re
import sys
from pathlib import Path

import compare
import sandbox
from compare import Case

CALL = re.compile(r"\bawk\s+((?:(?:-F\s*\S+|-v\s*\S+)\s+)*)'((?:[^']|'')+)'(?![\^$\"'\w])")
# A program that could touch anything is only compiled.
ACTS = re.compile(r"system *\(|(?<!\|)\| *(getline|\"|\w+\s*[;}\n])|print[^\n;]*>>? *[\"\w$(]"
                  r"|getline[^\n;]*<|rand *\(")
STOP = "BEGIN { exit } END { exit }\n"
TEXT = b"""\
.TH INTRO 1
.SH NAME
# A *title* with `code`, <b>tags</b> & a [link](to.html "title")

- one
- two %(1 + 2%) %41+x

> quoted __text__
/usr/lib/a.md 12 3.5 iv\tpage 10-12
% echo '%{' done
glenda 345 0:01 0:02 1234K Wait rc
[link]: http://example.org/
"""


def programs_in(path):
    if path.suffix in (".c", ".h", ".y", ".html") or not path.is_file() or \
            path.stat().st_size > 50_000:
        return
    data = path.read_bytes()
    if b"\0" in data or (b"awk" not in data and path.suffix != ".awk"):
        return
    text = data.decode(errors="replace")
    calls = [found[2].replace("''", "'") for found in CALL.finditer(text)]
    is_awk = path.suffix == ".awk" or re.match(r"#!.*awk", text)
    yield from [text] if is_awk and not calls else calls


def cases_in(tree):
    # The sources of awk itself come with tests of their own.
    files = (path for path in sorted(tree.rglob("*"))
             if not {".git", "awk", "font", "man"} & set(path.relative_to(tree).parts[:-1]))
    programs = {program for path in files for program in programs_in(path)}
    return [Case([STOP + program if ACTS.search(program) else program], TEXT)
            for program in sorted(programs)]


def formatters(rcsh, werc):
    """werc's awk files on what they are for. None may be declined, though the input is a stream."""
    site = Path(__file__).parents[2] / "testdata/werc-site"
    jobs = [("contrib/md2html.awk", [*werc.rglob("*.md"), *site.rglob("*.md")]),
            ("template.awk", werc.rglob("*.tpl")), ("contrib/urldecode.awk", [])]
    # Plan 9's substr loses text that is not ASCII, which is not copied.
    cases = [Case(["-f", str(werc / "bin" / program)], text) for program, files in jobs
             for text in [TEXT.replace(b"%", b"%25"), *map(Path.read_bytes, sorted(files))]
             if text.isascii()]
    faults = 0
    for awk in compare.real_awks().keys() - {"mawk"}:  # It refuses md2html.awk.
        differing, declined = compare.against_real(rcsh, awk, cases, streamed=True)
        print(f"formatters as {awk}: {differing} differ, {len(declined)} of {len(cases)} declined")
        faults += differing + len(declined)
    return faults


def main(rcsh):
    faults = formatters(rcsh, werc) if (werc := sandbox.tree("werc")) else 0
    for name in ("werc", "plan9port"):
        cases = cases_in(tree) if (tree := sandbox.tree(name)) else []
        for awk in compare.real_awks() if cases else []:
            differing, declined = compare.against_real(rcsh, awk, cases)
            print(f"{name} as {awk}: {differing} differ, {len(declined)} of {len(cases)} declined")
            faults += differing
            if awk == "9base":
                faults += report_declined(rcsh, declined)
    return faults > 0


def report_declined(rcsh, declined):
    """Only what the real awk complains of may be left to it."""
    real = compare.run(lambda script: [rcsh, "--tools=none", script],
                       compare.real_awks()["9base"], declined)
    needless = [case for case, outcome in zip(declined, real) if not outcome.errors]
    for case in needless:
        print(f"declined: {case.arguments[0]:.600}")
    return len(needless)


if __name__ == "__main__":
    sys.exit(main(os.path.abspath(sys.argv[1])))
