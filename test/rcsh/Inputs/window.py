"""Runs rcsh in a window of a private tmux server. The tests take rcsh's path as their argument."""
import os
import pathlib
import shutil
import subprocess
import sys
import tempfile
import time
import unittest

RCSH = os.path.abspath(sys.argv.pop(1))
PATIENCE = 30

# Reports how rcsh ended and whether it left the modes alone, and keeps the window open.
WRAPPER = """trap : INT QUIT; before=$(stty -g); "$@"; code=$?
[ "$(stty -g)" = "$before" ] && echo "ended $code, same modes" || echo "ended $code, other modes"
exec cat"""


class WindowTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # The path of a socket must be short, so this is not in the build tree.
        cls.scratch = pathlib.Path(tempfile.mkdtemp(prefix="rcsh")).resolve()
        cls.addClassCleanup(shutil.rmtree, cls.scratch)
        cls.tmux("start-server", ";", "set", "-s", "exit-empty", "off", ";",
                 "set", "-g", "status", "off", ";", "set", "-s", "escape-time", "0")
        cls.addClassCleanup(cls.tmux, "kill-server")

    @classmethod
    def tmux(cls, *words, text=None):
        command = ["tmux", "-u", "-f", "/dev/null", "-S", cls.scratch / "socket", *words]
        return subprocess.run(command, input=text, check=True, stdout=subprocess.PIPE,
                              encoding="utf-8", errors="surrogateescape",
                              env=os.environ | {"LC_ALL": "C.UTF-8"}).stdout

    def setUp(self):
        self.home = pathlib.Path(tempfile.mkdtemp(dir=self.scratch))
        self.history = self.home / ".local/state/rcsh/history"

    def write(self, name, text, mode=0o644):
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        path.chmod(mode)

    def start(self, *arguments, columns=60, rows=20, prompt="%", name="rcsh", **variables):
        """Opens a window, which the other methods then act on, and waits for the prompt."""
        variables = {"HOME": self.home, "PATH": "/usr/bin:/bin", "TERM": "screen"} | variables
        self.pane = self.tmux(
            "new-session", "-dP", "-F", "#{pane_id}", "-x", str(columns), "-y", str(rows),
            "-c", self.home, "sh", "-c", WRAPPER, "sh", "env", "-i",
            *(f"{variable}={value}" for variable, value in variables.items()),
            "bash", "-c", 'exec -a "$0" "$@"', name, RCSH, *arguments).strip()
        self.addCleanup(self.tmux, "kill-session", "-t", self.pane)
        self.expect(prompt)
        return self.pane

    def keys(self, *keys):
        """Each is tmux's name for a key, or else text."""
        self.tmux("send-keys", "-t", self.pane, "--", *keys)

    def paste(self, text):
        self.tmux("load-buffer", "-", ";", "paste-buffer", "-dp", "-t", self.pane, text=text)

    def screen(self, *options):
        """The rows down to the last that has text, and the cursor's column and row."""
        *rows, cursor = self.tmux("capture-pane", "-p", *options, "-t", self.pane, ";", "display",
                                  "-p", "-t", self.pane, "#{cursor_x} #{cursor_y}").splitlines()
        while rows and not rows[-1]:
            rows.pop()
        return rows, tuple(map(int, cursor.split()))

    def stty(self, word):
        device = self.tmux("display", "-p", "-t", self.pane, "#{pane_tty}").strip()
        return subprocess.check_output(["stty", "-F", device, word], text=True).split()

    def columns(self):
        return int(self.stty("size")[1])

    def wait(self, wanted, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            if time.monotonic() > deadline:
                rows, cursor = self.screen()
                self.fail("\n".join([f"wanted {wanted}; the cursor is at {cursor} in:", *rows]))
            time.sleep(0.005)

    def expect(self, *last, cursor=None, whole=False):
        """Waits until the screen ends with these rows."""
        def shown():
            rows, where = self.screen()
            return (rows if whole else rows[-len(last):]) == list(last) and cursor in (None, where)
        self.wait(f"{last} with the cursor at {cursor}", shown)

    def enter(self, command, *output, prompt="%"):
        self.keys(command, "Enter")
        self.expect(f"{prompt} {command}", *output, prompt)

    def signal(self, number):
        """Needs a .rcshrc that has run `echo $pid >pid`."""
        os.kill(int((self.home / "pid").read_text()), number)
