"""Compares the in-process awk with the real ones on testdata/awk. Usage: listed.py RCSH"""
import shlex
import sys
from pathlib import Path

import compare
import sandbox
from compare import Case

FOLDER = Path(__file__).parents[2] / "testdata/awk"
SAMPLE = "foo 12 Bar\nbar:x,y\t3.5 été\n\n2024 7 a&b.c\nfoo 12 Bar\n".encode()
# The modes whose awk must give a real one's answers, though it never declines.
STANDALONE = {"gawk": "--tools=gnu", "9base": "--tools=9base", "plan9port": "--tools=plan9"}


def read_cases(name, text=b""):
    cases = []
    for line in (FOLDER / name).read_text().splitlines():
        if line and not line.startswith("#"):
            words, marker, given = line.partition(" <<< ")
            data = given.encode().decode("unicode_escape").encode("latin-1")
            cases.append(Case(shlex.split(words), data if marker else text))
    return cases


def everyday(rcsh, name):
    """Plan 9's substr loses text that is not ASCII, which is not copied."""
    text = SAMPLE if name in ("gawk", "mawk") else SAMPLE.replace("é".encode(), b"e")
    cases = read_cases("everyday.txt", text)
    faults, declined = compare.against_real(rcsh, name, cases, "C.UTF-8", streamed=True)
    for case in declined:
        print(f"{name} declined {shlex.join(case.arguments)}")
    return faults + len(declined)


def corners(rcsh, name):
    cases = read_cases("corners.txt")
    cases = [case for case in cases if not reads_freed_memory(name, " ".join(case.arguments))]
    faults, declined = compare.against_real(rcsh, name, cases)
    print(f"{name} declined {len(declined)} of {len(cases)} corners")
    if name in STANDALONE:
        # Where the real awk complains, the built-in one has its own words or does without.
        real = compare.run(lambda script: [rcsh, "--tools=none", script],
                           compare.real_awks()[name], cases)
        built_in = compare.run(lambda script: [rcsh, STANDALONE[name], script], "awk", cases)
        kept = [(case, want, got) for case, want, got in zip(cases, real, built_in)
                if not want.errors and not is_departure(case, name)]
        faults += compare.report(STANDALONE[name], *zip(*kept))
    return faults + (len(declined) > len(cases) / 4)


def is_departure(case, name):
    """These are in docs/awk.md."""
    sign = 'printf "%s ", k' if name == "gawk" else 'gsub(/^/,">",s)'
    return any(sign in word for word in case.arguments)


def reads_freed_memory(name, program):
    return name in ("9base", "plan9port") and "split(p[1],p)" in program


def scripts(rcsh, name):
    """Each script finds the awk through $path."""
    faults = 0
    with sandbox.empty_folder() as links:
        awk = Path(compare.real_awks()[name])
        if awk.name != "awk":
            (links / "awk").symlink_to(awk)
        settings = {"PATH": f"{awk.parent if awk.name == 'awk' else links}:/usr/bin:/bin"}
        for script in sorted(FOLDER.glob("scripts/*.rc")):
            if reads_freed_memory(name, script.read_text()):
                continue
            want, got = (sandbox.run_in(links, [rcsh, *flags, script], settings)
                         for flags in (["--tools=none"], []))
            if want != got:
                faults += 1
                print(f"{name} differs on {script.name}\n  expected {want}\n  and got  {got}")
    return faults


if __name__ == "__main__":
    shell = str(Path(sys.argv[1]).resolve())
    sys.exit(sum(check(shell, name) for name in compare.real_awks()
                 for check in (everyday, corners, scripts)) > 0)
