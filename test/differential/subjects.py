"""The ways to run a program, each of which must give the same outcome."""
import contextlib
import tempfile
from pathlib import Path
from typing import NamedTuple

import sandbox
from differential.forms import FUNCTIONS

FILES = {"p.c": "p 1\nq 2\npq\n", "q.h": "", "d/p": "p\n", "d/p.c": "in d\n",
         "lib.rc": "n=$#*; echo shelved $1\n",
         "long": "".join(f"{number}\n" for number in range(3000))}


class Outcome(NamedTuple):
    stdout: bytes
    stderr: bytes
    status: str
    files: tuple = ()


def search_path(tools):
    """Leads to the programs that `--tools=TOOLS` stands in for."""
    tree = {"9base": sandbox.NINE_BASE, "plan9": sandbox.tree("plan9port")}.get(tools)
    return f"{tree}/bin:/usr/bin:/bin" if tree else "/usr/bin:/bin"


def furnish(folder):
    (folder / "d").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).write_text(text)


class Subject:
    """A shell, or with `compiles` a compiler. `child` is what the name rc finds."""

    def __init__(self, name, command, child, scratch, tools, compiles=False, environment=None):
        self.name, self.command, self.compiles = name, command, compiles
        self.seconds = 30
        programs = Path(tempfile.mkdtemp(dir=scratch))
        (programs / "rc").symlink_to(child)
        # A function that has been deleted leaves a program of its name to be found.
        for function in FUNCTIONS:
            (programs / function).symlink_to("/usr/bin/echo")
        furnish(programs / "shelf")
        self.programs = bytes(programs)
        self.environment = {"PATH": f"{programs}:{search_path(tools)}",
                            "shelf": str(programs / "shelf"), **(environment or {})}

    def embedding_shelf(self):
        """Puts `$shelf` in the executable, at a place that the disk lacks."""
        folder = self.environment["shelf"]
        self.environment["shelf"] = f"{folder}.embedded"
        self.command = [*self.command, "--embed-dir", f"{folder}.embedded={folder}"]
        return self

    @contextlib.contextmanager
    def commands(self, scripts):
        """Gives the command that runs each script."""
        if not self.compiles:
            yield [[*self.command, script] for script in scripts]
            return
        with tempfile.TemporaryDirectory() as folder:
            yield [[link] for link in sandbox.compile_batch(self.command, scripts, folder)]

    def run(self, command):
        with sandbox.empty_folder() as folder:
            furnish(folder)
            (folder / "sealed").touch(0)
            (folder / "input").symlink_to("/dev/stdin")
            result = sandbox.run_in(folder, command, self.environment, self.seconds)
            written = [*folder.glob("[tf]*"), *folder.glob("d/[tf]*")]
            files = sorted((str(file.relative_to(folder)), file.stat().st_mode,
                            sandbox.masked(file.read_bytes())) for file in written)
        # whatis and messages show these folders, and each subject has its own.
        result = result._replace(stdout=result.stdout.replace(self.programs, b"PROGRAMS"),
                                 stderr=result.stderr.replace(bytes(folder), b"HOME"))
        return Outcome(*result, tuple(files))

    def outcomes(self, scripts, times=1):
        try:
            with self.commands(scripts) as commands:
                return [self.run(command) for command in commands for _ in range(times)]
        except sandbox.NotCompiled as error:
            if len(scripts) > 1:
                return [outcome for script in scripts for outcome in self.outcomes([script], times)]
            return [Outcome(b"", str(error).encode(), "not compiled")] * times


def ours(folder, scratch, tools, is_plan9):
    """`folder` holds rcc and rcsh. `tools` is the value of their --tools, if they are given one."""
    rcc, rcsh = folder / "rcc", folder / "rcsh"
    mode = [f"--tools={tools}"] * bool(tools) + ["--system=plan9"] * is_plan9
    # Only the built-in tools see all of Plan 9's name space.
    nothing = [*(mode if is_plan9 else ["--tools=none"]), "--no-elide-forks"]
    return [Subject("plain", [rcc, "-O0", *nothing], rcsh, scratch, tools, compiles=True),
            Subject("rcsh", [rcsh, *mode], rcsh, scratch, tools),
            Subject("llvm", [rcc, "--backend=llvm", *mode], rcsh, scratch, tools, compiles=True),
            Subject("cpp", [rcc, "--backend=cpp", *mode], rcsh, scratch, tools,
                    compiles=True).embedding_shelf()]


def foreign(name, root, scratch, tools):
    return Subject(name, [root / "bin/rc"], root / "bin/rc", scratch, tools,
                   environment={"PLAN9": str(root)})
