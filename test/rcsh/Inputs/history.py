"""Recalling, searching and keeping history. The second argument is a stored history file."""
import pathlib
import sys
import unittest

from window import WindowTest

FIXTURE = pathlib.Path(sys.argv.pop(1)).read_bytes()


class History(WindowTest):
    def test_stored_file(self):
        (self.home / "old").write_bytes(FIXTURE)
        self.start(history="old")
        for rows in [["% echo cut sh"], ["% echo é \\xff \\d"], ["% echo a\\nb \\", "c"],
                     ["% fn greet {", "        echo hello $1", "}"], ["% echo one"]]:
            self.keys("Up")
            self.expect(*rows, whole=True)
        self.keys("Down", "Down", "Enter")
        self.expect("a\\nb c", "%")
        self.enter("cd /")
        self.enter("x=1")
        self.assertEqual((self.home / "old").read_bytes(),
                         FIXTURE + b"\necho a\\\\nb \\\\\\nc\ncd /\nx=1\n")
        self.assertEqual((self.home / "old").stat().st_mode & 0o777, 0o600)

    def test_after_a_crash(self):
        self.write("old", "echo a\n\0\0\0echo b\n\0\0\necho c\0\0echo d\n\0")
        self.start(history="old")
        for letter in "dcba":
            self.keys("Up")
            self.expect(f"% echo {letter}", whole=True)

    def test_lasts(self):
        self.start()
        self.keys("for(i in 1 2) {", "Enter", "echo $i", "Enter", "}", "Enter")
        self.expect("1", "2", "%")
        self.keys("Enter", "x=1", "Enter", "x=1", "Enter", "exit", "Enter")
        self.expect("ended 0, same modes")
        self.assertEqual(self.history.read_text(), "for(i in 1 2) {\\necho $i\\n}\nx=1\nexit\n")
        self.assertEqual(self.history.stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.history.parent.stat().st_mode & 0o777, 0o700)
        self.start()
        self.keys("Up", "C-p", "Up", "Enter")
        self.expect("% for(i in 1 2) {", "echo $i", "}", "1", "2", "%", whole=True)

    def test_several_shells(self):
        panes = [self.start(XDG_STATE_HOME=self.home / "state") for _ in range(3)]
        wanted = [[f"x={shell}.{n}" for n in range(100)] for shell in range(3)]
        for self.pane, commands in zip(panes, wanted):
            self.keys("\n".join(commands), "Enter", "exit", "Enter")
        for self.pane in panes:
            self.expect("ended 0, same modes")
        self.assertCountEqual((self.home / "state/rcsh/history").read_text().splitlines(),
                              sum(wanted, ["exit"] * 3))

    def test_error_in_a_paste(self):
        self.start()
        self.paste("echo a\n{ echo )\necho b\n}")
        self.keys("Enter")
        self.expect("}", "a", "rc (rcsh): syntax error: unexpected ')'", "%")
        self.keys("C-l", "Up")
        self.expect("% echo a", "{ echo )", "echo b", "}", whole=True)

    def test_unwritable(self):
        self.start(history="/dev/null/x")
        self.enter("x=1", "rcsh: can't save history in /dev/null/x: Not a directory")
        self.enter("x=2")
        self.keys("Up", "Up")
        self.expect("% x=1")

    def test_search(self):
        self.write("old", "echo *.c 1\necho 日本\necho *.c 2\necho abc\n")
        self.start(history="old")
        for keys, row in [
            (["draft", "C-r", "*.c"], "search '*.c': echo *.c 2"),
            (["C-r"], "search '*.c': echo *.c 1"),
            (["z"], "no match '*.cz': echo *.c 1"),
            (["BSpace"], "search '*.c': echo *.c 2"),
            (["C-g"], "% draft"),
            (["C-r", "本", "End", "語"], "% echo 日本語"),
        ]:
            self.keys(*keys)
            self.expect(row, whole=True)
        self.keys("C-r", "ab", "Enter")
        self.expect("% echo abc", "abc", "%", whole=True)
        self.keys("C-r", "ab")
        self.expect("search 'ab': echo abc")
        self.keys("C-c")
        self.expect("search 'ab': echo abc^C", "%")


unittest.main()
