"""Compares harmless uses of plan9port's own scripts, compiled and under plan9port's rc.

Usage: plan9port.py RCC
"""
import sys
import tempfile
from pathlib import Path

import sandbox

DOCUMENT = ".PP\nA sentance about tides.\n.TS\nl.\nebb\n.TE\n.EQ\nx sup 2\n.EN\n.B bold \\\" gone\n"

# A script with its arguments, and a text that shows that it did its work.
USES = [
    (["9.rc", "cleanname", "a/../b"], b"b\n"),
    (["u.rc", "basename", "-a", "a/b", "c/d"], b"b\nd\n"),
    (["doctype", "-n", "document"], b"tbl document | neqn"),
    (["lookman", "Shell", "grammar"], b"man 1 mk"),
    (["sig", "tokenize"], b"tokenize("),
    (["soelim", "document"], b".B bold \n"),
    (["spell", "document"], b"sentance\n"),
    (["ssam", "-e", "x/tides/c/waves/", "document"], b"about waves"),
    (["src", "-n", "-s", "main", "nothing-here"], b"can't find nothing-here"),
    (["man", "-w", "1", "cat", "rc"], b"man1/rc.1\n"),
    (["man", "echo"], b"print arguments"),
    (["man", "nothing-here"], b"no manual page"),
    (["yesterday", "-n", "3"], b"usage: yesterday"),
    (["9fs"], b"usage: 9fs"),
    (["unmount"], b"usage: unmount"),
]


def main(rcc):
    root = sandbox.tree("plan9port")
    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "document").write_text(DOCUMENT)
        environment = {"PLAN9": str(root), "PATH": f"{root}/bin:/usr/bin:/bin", "HOME": scratch,
                       "TMPDIR": scratch, "USER": "tester"}
        for (name, *arguments), sign in USES:
            script = root / "bin" / name
            want = sandbox.execute([root / "bin/rc", script, *arguments], scratch, environment)
            assert sign in want.stdout + want.stderr, f"{name} does not work in plan9port: {want}"
            for backend in ("llvm", "cpp"):
                program = sandbox.compile_script([rcc, f"--backend={backend}"], script,
                                                 Path(scratch, "program"))
                got = sandbox.execute([program, *arguments], scratch, environment)
                if got != want:
                    failed += 1
                    print(f"FAIL {name} {arguments} {backend}\n  want {want}\n  got  {got}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
