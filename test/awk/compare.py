"""Runs awk commands in-process and for real, and says where they differ."""
import os
import re
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

import sandbox

# The loader of a real program complains of this, which shows that the tool declined.
TELLTALE = "/no/such/library"


class Case(NamedTuple):
    arguments: list
    text: bytes = b""


class Outcome(NamedTuple):
    output: bytes
    errors: bytes
    status: bytes
    files: dict
    declined: bool


def real_awks():
    """The command for each real awk that is here."""
    plan9port = sandbox.tree("plan9port")
    found = {"gawk": shutil.which("gawk", path=sandbox.GNU),
             "mawk": shutil.which("mawk", path=sandbox.GNU),
             "9base": shutil.which("awk", path=sandbox.NINE_BASE / "bin"),
             "plan9port": plan9port and str(plan9port / "bin/awk")}
    return {name: command for name, command in found.items() if command}


def quoted(word):
    return "'" + word.replace("'", "''") + "'"


def script_for(awk, cases, streamed):
    """Each case has a folder of its own, in which its text is the file `in`."""
    # A substitution is a process, so what it writes cannot be looked over in advance.
    source = "<{LD_PRELOAD=() cat in}" if streamed else "in"
    lines = [f"LD_PRELOAD={TELLTALE}"]
    for number, case in enumerate(cases):
        words = " ".join(map(quoted, case.arguments))
        lines += [f"cd $home/{number}", f"{awk} {words} < {source} >out >[2]err",
                  "s=$status; LD_PRELOAD=() {echo $s >status}"]
    return "\n".join(lines) + "\n"


def run(shell, awk, cases, locale="C", streamed=False):
    """`shell` gives the command that runs a script."""
    with sandbox.empty_folder() as folder:
        for number, case in enumerate(cases):
            (folder / str(number)).mkdir()
            (folder / str(number) / "in").write_bytes(case.text)
        script = folder / "script.rc"
        script.write_bytes(os.fsencode(script_for(awk, cases, streamed)))
        settings = {**sandbox.ENVIRONMENT, "HOME": str(folder), "LC_ALL": locale, "TEN": "010"}
        result = sandbox.execute(shell(script), folder, settings, seconds=300)
        if result.status != "0":
            sys.exit(f"the script ended with {result.status}: {result.stderr!r}")
        return [collect(folder / str(number)) for number in range(len(cases))]


def collect(folder):
    files = {path.name: path.read_bytes() for path in Path(folder).iterdir()}
    errors, count = re.subn(rb"ERROR: ld.so: .*\n", b"", files.pop("err"))
    return Outcome(files.pop("out"), errors, files.pop("status"), files, count > 0)


def agree(one, other):
    """The tool words an error itself if it has already had an effect."""
    has_failed = one.status == other.status == b"2\n" or b"is out of range" in other.errors
    if has_failed and one.errors and other.errors:
        one = one._replace(errors=other.errors)
    return one._replace(declined=False) == other._replace(declined=False)


def report(name, cases, expected, actual, same=agree):
    """Gives the number of differences."""
    faults = [(case, want, got) for case, want, got in zip(cases, expected, actual)
              if not same(want, got)]
    for case, want, got in sorted(faults, key=lambda fault: len(str(fault[0])))[:4]:
        print(f"{name} differs on {' '.join(map(quoted, case.arguments))} with {case.text[:200]}")
        for field, wanted, given in zip(Outcome._fields[:-1], want, got):
            if wanted != given:
                print(f"  expected {field} {wanted!r:.400}\n  and got {field}  {given!r:.400}")
    return len(faults)


def against_real(rcsh, name, cases, locale="C", streamed=False):
    """Gives the number of differences, and the cases that were declined."""
    awk = real_awks()[name]
    actual = run(lambda script: [rcsh, script], awk, cases, locale, streamed)
    # A case that was declined has been run by the real program already.
    kept = [case for case, outcome in zip(cases, actual)
            if not outcome.declined or runs_commands(case)]
    actual = [outcome for case, outcome in zip(cases, actual)
              if not outcome.declined or runs_commands(case)]
    expected = run(lambda script: [rcsh, "--tools=none", script], awk, kept, locale)
    return report(name, kept, expected, actual), [case for case in cases if case not in kept]


def runs_commands(case):
    return any(re.search(r'system *\(|\| *(getline|"|c\b)', word) for word in case.arguments)
