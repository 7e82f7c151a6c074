"""What the tests of the switch and of remote shells share."""
import pathlib
import re

from window import WindowTest

# Each of these writes its process ids to the file that it is given, and then says "go".
STUBBORN = """#!/bin/sh
trap '' INT QUIT TERM HUP
setsid sleep 100 & echo $$ $! >$1
echo go; exec sleep 100
"""
DAEMON = """#!/bin/sh
trap '' INT QUIT TERM HUP
(setsid sleep 100 >/dev/null 2>&1 & echo $! >$1)
echo go
"""
# Takes the other screen, hides the cursor and asks for the mouse, as an editor does.
FULL_SCREEN = """#!/bin/sh
stty $1
printf '\\033[?1049h\\033[?25l\\033[?1000h\\033[H'
trap '' INT
echo drawn
exec sleep 100
"""


def state_of(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
    except (FileNotFoundError, ProcessLookupError):
        return "Z"


def is_running(pid):
    return state_of(pid) != "Z"


class ShellsTest(WindowTest):
    def setUp(self):
        super().setUp()
        for name, text in [("stubborn", STUBBORN), ("daemon", DAEMON), ("full", FULL_SCREEN),
                           ("await", "#!/bin/sh\nuntil [ -e $1 ]; do sleep 0.02; done\n")]:
            self.write(name, text, 0o755)

    def switch(self):
        self.keys("C-g")
        self.expect("switch (? for help)", "-->")

    def order(self, command, *reply):
        self.enter(command, *reply, prompt="-->")

    def interrupt_shell(self, command):
        """On a busy machine the switch may tire of waiting, and say so."""
        self.keys(command, "Enter")
        self.expect_match(rf"--> {command} *\n(shell \d is still running.*\n)?--> *")

    def connect(self, number, *rows):
        self.keys(f"c {number}", "Enter")
        self.expect(*(rows or (f"--> c {number}", "%")))

    def new_shell(self, number=2, prompt="%"):
        self.switch()
        self.order("s", f"shell {number} has started")
        self.keys("c", "Enter")
        self.expect("--> c", prompt)

    def launch(self, command):
        self.keys(command, "Enter")
        self.expect("go")

    def expect_match(self, pattern):
        self.wait(pattern, lambda: re.search(pattern + r"\Z", "\n".join(self.screen("-J")[0])))

    def expect_file(self, name):
        self.wait(name, (self.home / name).exists)

    def pids(self, name):
        pids = (self.home / name).read_text().split()
        self.assertTrue(pids)
        return pids

    def expect_dead(self, *names):
        pids = [pid for name in names for pid in self.pids(name)]
        self.wait(f"the end of {pids}", lambda: not any(map(is_running, pids)))

    def expect_display(self, is_full_screen):
        flags = "#{alternate_on}#{mouse_any_flag}#{cursor_flag}"
        wanted = "110" if is_full_screen else "001"
        self.wait(f"the flags {wanted}",
                  lambda: self.tmux("display", "-p", "-t", self.pane, flags).strip() == wanted)

    def resize(self, columns, rows):
        self.tmux("resize-window", "-t", self.pane, "-x", str(columns), "-y", str(rows))
        self.wait("the new size", lambda: self.columns() == columns)
