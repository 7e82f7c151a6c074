"""Compiles every rc script in some folders, running none, and names those that rcc refuses.

Usage: compile_all.py RCC FOLDER...
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import sandbox

BATCH = 25


def is_script(path):
    # The folder of plan9port's rc holds its parser's tests, not scripts.
    if not path.is_file() or ".git" in path.parts or path.match("src/cmd/rc/*"):
        return False
    with path.open("rb") as file:
        return path.suffix == ".rc" or bool(re.match(rb"#!.*\brc\b", file.readline(256)))


def main(rcc, *folders):
    scripts = []
    for path in filter(is_script, (path for top in folders for path in Path(top).rglob("*"))):
        if subprocess.run([rcc, "check", "-w", path], capture_output=True).returncode == 0:
            scripts.append(path)
        else:
            print(f"refused {path}")
    for backend in ("llvm", "cpp"):
        for at in range(0, len(scripts), BATCH):
            with tempfile.TemporaryDirectory() as folder:
                sandbox.compile_batch([rcc, f"--backend={backend}"], scripts[at:at + BATCH], folder)
    print(f"compiled {len(scripts)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
