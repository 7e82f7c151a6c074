"""Runs tools in odd surroundings, and compares all that a script can see with the real programs.

tools_differential varies a tool's arguments, with no shell. This varies everything else.
"""
import argparse
import itertools
import os
import random
import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import sandbox
from tools.situations import COMMANDS, SURROUNDINGS

SMALL = b"b a 1\nc 12\nb a 1\n\xc3\xa9 a 3\n"
LARGE = b"".join(b"%d a line\n" % number for number in range(40_000))
LINKS = {"stdin": "/dev/stdin", "stdout": "/dev/stdout", "loop": "loop", "fds": "/dev/fd"}


class System(NamedTuple):
    name: str  # As --tools has it.
    folder: Path

    @property
    def is_gnu(self):
        return self.name == "gnu"


class Outcome(NamedTuple):
    stdout: bytes
    stderr: bytes
    status: str
    files: list


def systems():
    yield System("gnu", sandbox.GNU)
    yield System("9base", sandbox.NINE_BASE / "bin")
    if plan9port := sandbox.tree("plan9port"):
        yield System("plan9", plan9port / "bin")


def furnish(folder, script):
    """Anyone may work here, and only root may read `secret`."""
    for place in (folder.parent, folder):
        place.chmod(0o777)
    (folder / "dir").mkdir()
    (folder / "in").write_bytes(SMALL)
    (folder / "secret").touch(0)
    (folder / "empty").touch()
    if "large" in script:
        (folder / "large").write_bytes(LARGE)
    for name, target in LINKS.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "fifo")


def contents(folder):
    return [(str(file.relative_to(folder)), oct(file.lstat().st_mode),
             file.read_bytes() if not file.is_symlink() and file.is_file()
             and os.access(file, os.R_OK) else b"")
            for file in sorted(folder.rglob("*"))]


class Trial(NamedTuple):
    system: System
    command: object
    surrounding: object

    @property
    def script(self):
        return self.surrounding.script.replace("TOOL", self.command.text)

    @property
    def title(self):
        return f"{self.system.name}, {self.surrounding.name}: {self.command.text}"

    def is_possible(self):
        return (self.command.suits(self.system) and self.surrounding.needs <= self.command.traits
                and (self.system.folder / self.command.name).exists())

    def run(self, shell, *flags):
        with sandbox.empty_folder() as folder:
            furnish(folder, self.script)
            # `real` runs a program whatever the shell has built in.
            script = f"fn real {{sh -c 'PATH=/usr/bin:/bin; '^$\"*}}; {self.script}"
            result = sandbox.execute(
                ["/bin/sh", "-c", f'{self.surrounding.launch} "$@"', "sh", shell, *flags, "-c",
                 script], folder,
                {**sandbox.ENVIRONMENT, "PATH": f"{self.system.folder}:/usr/bin:/bin"})
            return Outcome(result.stdout, sandbox.masked(result.stderr), result.status,
                           contents(folder))

    def reports(self, shell):
        want = self.run(shell, "--tools=none", "--no-elide-forks")
        ways = [[]]
        if self.surrounding.stands_alone(self.system):
            ways.append([f"--tools={self.system.name}"])
        for flags in ways:
            got = self.run(shell, *flags)
            # A tool words an error itself when it cannot leave that to the real program.
            if flags or self.surrounding.fails_late:
                got = got._replace(stderr=want.stderr)
            if got != want or want.status == "timeout":
                yield self.describe(flags, want, got)

    def describe(self, flags, want, got):
        want, got = (one._replace(files=[file for file in one.files if file not in other.files])
                     for one, other in ((want, got), (got, want)))
        return "\n".join([
            f"FAIL {' '.join([self.system.name, *flags])}, {self.surrounding.name}: {self.script}",
            *(f"  {field}: {ours!r:.150}, not {real!r:.150}"
              for field, real, ours in zip(want._fields, want, got) if real != ours)])


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rcsh")
    parser.add_argument("--count", type=int, help="try only this many, drawn at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", metavar="REGEX",
                        help="try those whose 'SYSTEM, SURROUNDING: COMMAND' matches")
    return parser.parse_args()


def main():
    options = parse_options()
    sandbox.reset_inheritance()
    trials = itertools.starmap(Trial, itertools.product(systems(), COMMANDS, SURROUNDINGS))
    trials = [trial for trial in trials
              if trial.is_possible() and re.search(options.only, trial.title)]
    if options.count is not None:
        trials = random.Random(options.seed).sample(trials, min(options.count, len(trials)))
    failed = 0
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        # Another user may not be able to reach the build folder.
        os.chmod(scratch, 0o755)
        shell = shutil.copy(options.rcsh, scratch)
        for reports in pool.map(lambda trial: list(trial.reports(shell)), trials):
            failed += bool(reports)
            for report in reports:
                print(report, flush=True)
    print(f"{len(trials) - failed} passed, {failed} failed")
    return 1 if failed or not trials else 0


if __name__ == "__main__":
    sys.exit(main())
