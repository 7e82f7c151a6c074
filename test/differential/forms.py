"""What generated programs are made of, and the tables of the forms that they may take."""
from dataclasses import dataclass, replace
from enum import IntEnum


class Dialect(IntEnum):
    """Each has what those before it have."""
    NINE_BASE = 0
    PLAN9PORT = 1
    RCC = 2
    PLAN9_SYSTEM = 3


FUNCTIONS = ["f0", "f1", "f2"]
VARIABLES = ["x", "y", "z"]
LITERALS = ["p", "q", "pq", "p.c", "q.h", "d/p", "0", "1", "2", "3", "10", "x", "y", "''", "'p q'",
            "'*'", "'it''s'", "p:q", "é", "'[p]'", "' '"]
PATTERNS = ["*", "?", "p*", "*q", "*.[ch]", "[0-9]", "[~p]*", "?*", "*p*q*", "??", "[p-q]?", "*/*",
            "'*'", "''", "p", "0", "1", "2", "*' '*", "one", "*'|'*"]
GLOBS = ["*.c", "?.?", "d/*", "*/p", "[pq].h", "none*"]
STREAMING_FILTERS = ["cat", "/bin/cat", "sed s/p/P/g", "sed -n 2p", "sed 1d", "tr a-z A-Z",
                     "tr -d 0-9", "grep p", "grep -v q", "cut -c1-3", "uniq", "env cat",
                     "awk '{print NF, $1}'", "awk '!seen[$0]++'", "uniq -c", "cut -d: -f2"]
# These write nothing until their input has ended.
WAITING_FILTERS = ["sort", "sort -r", "wc -l", "wc -w", "tail -n 2", "grep -c p", "tac", "cksum",
                   "awk '{n += length} END {print NR, n}'", "sort -n", "sort -u"]
# Each writes little, and may stop before its input does.
PARTIAL_READERS = ["sed 1q", "head -n 1", "grep -q 1", "grep -l 1", "grep -s none", "wc -c",
                   "tail -n 1", "awk '{print; exit}'"]
WRAPPERS = ["echo {builtin echo wrapped $*}", "cat {builtin cat $*; n=cat}", "true {n=true; ~ p q}",
            "false {n=false; ~ p p}", "test {! builtin test $*}", "basename {echo base $#*}",
            "cd {n=cd; builtin cd $*}", "sort {builtin sort -r $*}", "wc {cd $home; builtin wc $*}",
            "tr {fn true; builtin tr $*}", "echo", "cat", "true", "test", "sort", "cd"]


@dataclass(frozen=True)
class Place:
    """What a command may do where it stands."""
    depth: int
    functions: int  # How many of FUNCTIONS it may call.
    files: tuple
    merged: bool = False  # Standard error may lead to the same place as standard output.
    subshell: bool = False
    imported: bool = False  # It may run in a child rc.

    def inner(self, **changes):
        return replace(self, depth=self.depth - 1, **changes)


def forms(table):
    """A decorator that enters a method in a table, with its weight and what it needs."""
    def form(weight, nests=False, dialect=Dialect.NINE_BASE):
        def enter(method):
            table.append((method, weight, nests, dialect))
            return method
        return enter
    return form


WORDS, COMMANDS = [], []
word_form, command_form = forms(WORDS), forms(COMMANDS)
