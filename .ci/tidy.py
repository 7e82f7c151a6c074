"""Runs clang-tidy on every C and C++ file of the project.

Nearly all of clang-tidy's time goes to the headers, so the files that share their flags are joined
and checked as one. Two files may use one private name: whichever does not compile after the others
is put off to a later round.

Usage: tidy.py BUILD FILE...
"""
import collections
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Flags = tuple[str, ...]

ROOT = Path(__file__).resolve().parents[1]
# For the files that tests compile by themselves.
LOOSE_FLAGS = {".c": (f"-I{ROOT}/runtime/include",),
               ".cpp": ("-std=c++20", f"-I{ROOT}", f"-I{ROOT}/runtime/include")}


def llvm_tools(build: str) -> Path:
    """The programs of the LLVM that the build uses."""
    cache = Path(build, "CMakeCache.txt").read_text()
    return Path(re.findall(r"(?m)^RCC_CLANG:\w+=(.*)", cache)[0]).parent


def flags_by_file(build: str) -> dict[Path, Flags]:
    """Leaves out the compiler before the flags, and `-o OBJECT -c SOURCE` after them. Precompiled
    headers and levels of optimisation go too, so that more files share their flags."""
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    needless = re.compile(r"-O.|-Xclang|-include(-pch)?|.*/cmake_pch\..*")
    return {Path(entry["file"]).resolve():
            tuple(flag for flag in shlex.split(entry["command"])[1:-4]
                  if not needless.fullmatch(flag))
            for entry in entries}


class Joined:
    def __init__(self, files: list[Path], scratch: str) -> None:
        texts = [file.read_text().splitlines() for file in files]
        self.origins = [(file, number) for file, lines in zip(files, texts)
                        for number in range(1, len(lines) + 1)]
        self.path = Path(scratch, "joined" + files[0].suffix)
        self.path.write_text("".join(line + "\n" for lines in texts for line in lines))
        self.flags = [f"-iquote{folder}" for folder in {file.parent for file in files}]
        self.position = re.escape(str(self.path)) + r":(\d+)"

    def origin(self, line: str) -> tuple[Path, int]:
        return self.origins[int(line) - 1]

    def translated(self, messages: str) -> str:
        return re.sub(self.position, lambda at: "{}:{}".format(*self.origin(at[1])), messages)


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def compatible(files: list[Path], flags: Flags, scratch: str) -> list[Path]:
    """Those of the files that compile together, which include the first."""
    while len(files) > 1:
        joined = Joined(files, scratch)
        done = run("clang", *flags, *joined.flags, "-fsyntax-only", "-w", "-ferror-limit=0",
                   joined.path)
        if done.returncode == 0:
            break
        blamed = {joined.origin(line)[0]
                  for line in re.findall(joined.position + r":\d+: error", done.stdout)}
        blamed.discard(files[0])
        files = [file for file in files if file not in blamed] if blamed else \
            files[:len(files) // 2]
    return files


def check(flags: Flags, files: list[Path]) -> str:
    """Gives what clang-tidy has to say."""
    findings = ""
    with tempfile.TemporaryDirectory() as scratch:
        while files:
            together = compatible(files, flags, scratch)
            files = [file for file in files if file not in together]
            joined = Joined(together, scratch)
            done = run("clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", joined.path,
                       "--", *flags, *joined.flags, "-w")
            if done.returncode != 0:
                findings += joined.translated(done.stdout) or f"clang-tidy failed on {together}\n"
    return findings


def main(build: str, *names: str) -> int:
    os.environ["PATH"] = f"{llvm_tools(build)}:{os.environ['PATH']}"
    known = flags_by_file(build)
    groups = collections.defaultdict(list)
    for file in (Path(name).resolve() for name in names):
        flags = known.get(file, LOOSE_FLAGS[file.suffix])
        groups[flags, file.relative_to(ROOT).parts[0] if file in known else file].append(file)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        findings = "".join(pool.map(check, (flags for flags, _ in groups), groups.values()))
    print(findings, end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
