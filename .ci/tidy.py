"""Runs clang-tidy on every C and C++ file of the project.

Nearly all of clang-tidy's time goes to the headers, so files that have the same ones are joined and
checked as one. Two files may use one private name: whichever does not compile after the others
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
    """The flags that bear on what the code means, each as one word."""
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    return {Path(entry["file"]).resolve():
            tuple(flag for flag in shlex.split(entry["command"].replace("-isystem ", "-isystem"))
                  if flag.startswith(("-std=", "-D", "-I", "-isystem")))
            for entry in entries}


def group_of(file: Path, flags: Flags) -> str:
    """The files of a group have their dearest headers in common, and few names."""
    if file.suffix == ".c":
        return "C"
    if "<gtest/" in file.read_text():
        return "GoogleTest"
    if any("llvm" in flag for flag in flags):
        return "LLVM"
    top, folder, *_ = file.relative_to(ROOT).parts
    return folder if top == "runtime" and folder in ("awk", "regex", "tools") else top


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
                   "-fno-spell-checking", joined.path)
        if done.returncode == 0:
            break
        blamed = {joined.origin(line)[0]
                  for line in re.findall(joined.position + r":\d+: error", done.stdout)}
        blamed.discard(files[0])
        files = [file for file in files if file not in blamed] if blamed else \
            files[:len(files) // 2]
    return files


def divide(files: list[Path], flags: Flags) -> list[tuple[list[Path], Flags]]:
    rounds = []
    with tempfile.TemporaryDirectory() as scratch:
        while files:
            together = compatible(files, flags, scratch)
            files = [file for file in files if file not in together]
            rounds.append((together, flags))
    return rounds


def check(files: list[Path], flags: Flags) -> str:
    """Gives what clang-tidy has to say."""
    with tempfile.TemporaryDirectory() as scratch:
        joined = Joined(files, scratch)
        done = run("clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", joined.path,
                   "--", *flags, *joined.flags, "-w")
    if done.returncode == 0:
        return ""
    return joined.translated(done.stdout) or f"clang-tidy failed on {files}\n"


def main(build: str, *names: str) -> int:
    os.environ["PATH"] = f"{llvm_tools(build)}:{os.environ['PATH']}"
    known = flags_by_file(build)
    groups = collections.defaultdict(list)
    flags: dict[str, dict[str, None]] = collections.defaultdict(dict)
    # The loose files come last, since they use whole namespaces.
    for file in sorted((Path(name).resolve() for name in names), key=lambda it: it not in known):
        own = known.get(file, LOOSE_FLAGS[file.suffix])
        groups[group_of(file, own)].append(file)
        flags[group_of(file, own)].update(dict.fromkeys(own))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        divided = pool.map(lambda key: divide(groups[key], tuple(flags[key])), groups)
        checks = [pool.submit(check, *each) for rounds in divided for each in rounds]
    findings = "".join(each.result() for each in checks)
    print(findings, end="")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
