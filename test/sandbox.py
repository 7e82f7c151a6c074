"""Runs scripts in a fixed setting, and compiles many of them at once."""
import contextlib
import os
import re
import resource
import select
import signal
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

ARGUMENTS = ["one", "two words", "three"]
ENVIRONMENT = {"PATH": "/usr/bin:/bin", "LC_ALL": "C"}
GNU = Path(os.environ.get("RCC_TEST_GNU", "/usr/bin"))
NINE_BASE = Path("/usr/lib/plan9")


class Result(NamedTuple):
    stdout: bytes
    stderr: bytes
    status: str  # An exit code, a signal's name or "timeout".


class NotCompiled(Exception):
    """Holds the compiler's messages."""


def tree(name):
    """The folder of plan9port or werc, if the user has given it."""
    folder = os.environ.get(f"RCC_{name.upper()}")
    return Path(folder).resolve() if folder else None


def reset_inheritance():
    """Undoes what the caller of the tests might pass on to the scripts."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, resource.getrlimit(resource.RLIMIT_CORE)[1]))
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, signal.SIG_DFL)


def execute(command, folder, environment, seconds=30, stdin=b""):
    """Runs a command, then ends whatever it left behind in its process group."""
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err, \
            (tempfile.TemporaryFile() if stdin else open(os.devnull, "rb")) as source:
        if stdin:
            os.pwrite(source.fileno(), stdin, 0)
        child = subprocess.Popen(command, cwd=folder, env=environment, umask=0o022, stdin=source,
                                 stdout=out, stderr=err, start_new_session=True)
        # Popen.wait with a timeout polls, which takes longer than most scripts do.
        ending = os.pidfd_open(child.pid)
        ended = select.select([ending], [], [], seconds)[0]
        os.close(ending)
        with contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        code = child.wait()
        status = "timeout" if not ended else signal.Signals(-code).name if code < 0 else str(code)
        out.seek(0)
        err.seek(0)
        return Result(out.read(), err.read(), status)


def masked(messages):
    """Hides positions and process ids."""
    messages = re.sub(rb"rc \([^)\n]*\):", b"rc:", messages)
    return re.sub(rb"(?m)^\d+: signal:", b"PID: signal:", messages)


def run_in(folder, command, environment=None, seconds=30):
    """Runs a command as testdata/README.md says."""
    variables = {**ENVIRONMENT, "HOME": str(folder), **(environment or {})}
    result = execute([*command, *ARGUMENTS], folder, variables, seconds)
    return result._replace(stderr=masked(result.stderr))


@contextlib.contextmanager
def empty_folder():
    """Its parent is scratch as well, for scripts that go up."""
    with tempfile.TemporaryDirectory() as top:
        Path(top, "cwd").mkdir()
        yield Path(top, "cwd")


def run_script(command):
    with empty_folder() as folder:
        return run_in(folder, command)


def compile_script(compiler, script, output, stdin=None):
    """`compiler` is rcc with its options."""
    done = subprocess.run([*compiler, script, "-o", output], input=stdin, capture_output=True)
    if done.returncode != 0:
        raise NotCompiled(f"status {done.returncode}\n{done.stderr.decode(errors='replace')}")
    return output


def compile_batch(compiler, scripts, folder):
    """Embeds the scripts in one executable, which is linked only once, and gives a link to each."""
    links = [Path(folder, f"embedded-{number}") for number in range(len(scripts))]
    embeds = [word for link, script in zip(links, scripts)
              for word in ("--embed", f"{link.name}={script}")]
    compile_script([*compiler, *embeds], "-", Path(folder, "batch"), b"exit 'not a link'\n")
    for link in links:
        link.symlink_to("batch")
    return links
