"""The commands and the surroundings that surroundings.py puts together."""
import functools
import os
import subprocess
from enum import Flag, auto
from typing import NamedTuple


class Trait(Flag):
    NONE = 0
    READS = auto()  # It reads standard input.
    OPERAND = auto()  # The name of a file may follow it.
    FLOWS = auto()  # On endless input it ends, or keeps writing.

    def __le__(self, other):
        return self & other == self


NONE, READS, OPERAND, FLOWS = Trait.NONE, Trait.READS, Trait.OPERAND, Trait.FLOWS


class Command(NamedTuple):
    text: str
    traits: Trait
    only: str = ""  # gnu or plan9, if the other lacks the form.

    @property
    def name(self):
        return self.text.split()[0]

    def suits(self, system):
        return self.only in ("", "gnu" if system.is_gnu else "plan9")


def commands(traits, texts, only=""):
    return [Command(text.strip(), traits, only) for text in texts.split(";")]


COMMANDS = [
    *commands(READS | OPERAND | FLOWS,
              "cat; grep a; sed p; sed 2q; read; read -n 2; read -m; head -n 2; cut -c1-3; "
              "awk '{print $1}'; awk '{print; exit}'"),
    *commands(READS | OPERAND | FLOWS, "grep -q a; grep -l a", only="gnu"),
    *commands(READS | OPERAND, "grep -s a; grep -l a", only="plan9"),
    *commands(READS | OPERAND,
              "grep -c a; grep none; sed -n /none/p; sort; tail -n 2; uniq; wc; wc -l; wc -c; "
              "sha1sum; sort -n; uniq -c; fmt; tail -n +2"),
    *commands(READS | FLOWS, "tr a-z A-Z; tr -cs a-z _; tee"),
    *commands(READS, "tee copy; tee -a copy; awk '{print > \"copy\"}'; sed -n 'w copy'"),
    *commands(READS, "cmp - in; cmp -s - large; tee -a copy copy", only="gnu"),
    *commands(OPERAND, "ls -F; test -f; test -r; test -s"),
    *commands(NONE, "echo a; echo -n; seq 3; seq 30000; basename a/b; dirname a/b; expr 1 + 1; "
              "printf a; true; false; ls dir; cleanname a//b; mkdir -p made/in; rm -f empty"),
    *commands(OPERAND, "comm in; cmp in"),
    *commands(NONE, "touch made; sleep 0; cmp in empty; cmp -s in empty; du -a in"),
    *commands(NONE, "cp in copy; mv empty moved; ln -s in made; chmod +x in; rmdir dir; uname; "
              "readlink stdin; head -c 5 in", only="gnu"),
]


@functools.cache
def is_imitated(folder):
    return b"coreutils) 9.1\n" in subprocess.check_output([folder / "ls", "--version"])


class Surrounding(NamedTuple):
    name: str
    needs: Trait
    script: str  # In rc. TOOL stands for the command.
    launch: str = "exec"  # In sh, before the shell's command line.
    fails_late: bool = False
    # Built in, Plan 9's tools refuse to feed on their own output, and do not open names again.
    plan9_alone: bool = True

    def stands_alone(self, system):
        """A built-in tool imitates one version of GNU's, whichever is being tried."""
        return self.plan9_alone if not system.is_gnu else is_imitated(system.folder)


SHOW = "; echo $status"
# Shows how much of the input was left.
REST = "{TOOL; echo $status; real cksum}"
BROKEN_PIPE = "exec 4<>fifo 3>fifo 4<&-; "
AS_USER = "exec " + ("setpriv --reuid=65534 --regid=65534 --clear-groups" * (os.geteuid() == 0))
FAILING_CLOSE = ("touch out copy; exec strace -f -o /dev/null -e inject=close:error=EDQUOT "
                 "-e trace=close -P $PWD/")
HANDLERS = "fn sigint {echo caught}; fn sigexit {echo leaving}; "

SURROUNDINGS = [
    # Writers
    Surrounding("small file", READS, f"{REST} <in"),
    Surrounding("large file", READS, f"{REST} <large"),
    Surrounding("half-read file", READS, f"{{real read line; {REST}}} <in"),
    Surrounding("tool writes", READS, f"cat in | {REST}"),
    Surrounding("program writes", READS, f"real cat in | {REST}"),
    Surrounding("large writer", READS, "real exec cat large | TOOL" + SHOW),
    Surrounding("large tool", READS, "cat large | TOOL" + SHOW),
    Surrounding("slow writer", READS,
                r"{real 'printf ''a b\n\303''; sleep .01; printf ''\251 a\na\n''' >[2]/dev/null; "
                "exit ''} | TOOL" + SHOW),
    Surrounding("endless writer", FLOWS,
                "real exec yes a | TOOL | real exec head -c 300" + SHOW),
    Surrounding("no input", READS, "TOOL </dev/null" + SHOW),
    # Readers
    Surrounding("reader gone", NONE, "TOOL <in >[1=3]" + SHOW, BROKEN_PIPE + "exec"),
    Surrounding("reader gone, no signal", NONE, "TOOL <in >[1=3]" + SHOW,
                BROKEN_PIPE + "trap '' PIPE; exec", fails_late=True),
    Surrounding("capture", NONE, "x=`{TOOL <large}; x=$#x; echo $x"),
    # Descriptors
    Surrounding("closed input", NONE, "TOOL <[0=]" + SHOW),
    Surrounding("closed output", NONE, "TOOL <in >[1=]" + SHOW),
    Surrounding("closed errors", OPERAND, "TOOL none >[2=]" + SHOW),
    Surrounding("folder as input", READS, "TOOL <dir" + SHOW),
    Surrounding("write-only input", READS, "TOOL >[0]out" + SHOW, fails_late=True),
    Surrounding("read-only output", NONE, "TOOL <in <[1]empty" + SHOW, fails_late=True),
    Surrounding("full output", NONE, "TOOL <in >/dev/full" + SHOW, fails_late=True),
    Surrounding("full output of a stream", READS, "real cat in | TOOL >/dev/full" + SHOW,
                fails_late=True),
    Surrounding("much to a full output", READS, "TOOL <large >/dev/full" + SHOW, fails_late=True),
    Surrounding("size limit", NONE, "TOOL <large >out" + SHOW, "ulimit -f 100; exec"),
    Surrounding("failing close", NONE, "TOOL <in >out" + SHOW, FAILING_CLOSE + "out",
                fails_late=True),
    Surrounding("failing close in a block", NONE, "{TOOL <in; x=$status} >out; echo $x",
                FAILING_CLOSE + "out", fails_late=True),
    Surrounding("failing close of a file", READS, "TOOL <in" + SHOW, FAILING_CLOSE + "copy"),
    Surrounding("link to input", OPERAND, "TOOL stdin <in" + SHOW),
    Surrounding("link to a pipe", OPERAND | READS, "{cat in | TOOL stdin} <empty" + SHOW),
    Surrounding("other spelling", OPERAND, "TOOL /dev/./stdin <in" + SHOW),
    Surrounding("link to the descriptors", OPERAND, "TOOL fds/7 <[7]in" + SHOW),
    Surrounding("link to output", READS, "ln -s stdout copy; x=`{TOOL <in}; echo $x"),
    Surrounding("input is output", READS, "TOOL <in >>in" + SHOW, "ulimit -f 100; exec",
                plan9_alone=False),
    Surrounding("operand is output", OPERAND, "TOOL in >>in" + SHOW, "ulimit -f 100; exec",
                plan9_alone=False),
    # Operands
    *(Surrounding(f"operand {name}", OPERAND, f"TOOL {name}" + SHOW)
      for name in ("in", "none", "dir", "loop", "empty")),
    Surrounding("operand fifo", OPERAND | READS, "real 'cat in >fifo' & TOOL fifo" + SHOW),
    # The process
    Surrounding("handlers", NONE, f"{HANDLERS}{REST} <in"),
    Surrounding("handlers and much", READS, f"{HANDLERS}real exec cat large | TOOL" + SHOW),
    Surrounding("umask", NONE, "umask 0277; TOOL <in" + SHOW),
    Surrounding("other user", OPERAND, "TOOL secret" + SHOW, AS_USER),
    Surrounding("other user, no errors", OPERAND, "TOOL secret >[2]/dev/null" + SHOW, AS_USER),
    Surrounding("other user, shut folder", NONE, "cd dir; TOOL <../in" + SHOW,
                "chmod 555 dir; " + AS_USER),
]
