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


class Recall(WindowTest):
    def steps(self, *steps):
        for keys, line in steps:
            self.keys(*keys)
            self.expect(f"% {line}".rstrip(), whole=True)

    def test_prefix(self):
        self.write("old", "echo 1\necho 2\nls *\necho 2\nx=echo\n")
        self.start(history="old", NO_COLOR=1)
        self.steps((["ec"], "ec"), (["Up"], "echo 2"), (["Up"], "echo 1"),
                   (["Up", "Down"], "echo 2"), (["Down", "Down", "h"], "ech"),
                   (["C-p"], "x=echo"), (["C-u", "ls *x", "Left", "Up"], "ls *"),
                   (["Down", "y"], "ls *yx"), (["Up", "z"], "ls *yzx"),
                   (["C-e", "C-u", "Up", "Up", "Up"], "ls *"))

    def test_vi_keys_share_the_place(self):
        self.write("old", "a\nb\nc\n")
        self.write(".editrc", "bind -v\n")
        self.start(history="old")
        self.steps((["Up", "Escape", "k"], "b"), (["Up"], "a"), (["jiX"], "Xb"))
        self.start(history="old")
        self.steps((["Escape", "2k"], "b"), (["Up"], "a"), (["j"], "b"), (["Down"], "c"))

    def test_suggestion(self):
        self.write("old", "echo older\necho one two\necho {\\n}\n")
        self.start(history="old")
        self.keys("ec")
        self.expect("% echo one two", cursor=(4, 0), whole=True)
        self.assertRegex(self.screen("-e")[0][0], r"^% ec\x1b\[90mho one two")
        self.steps((["Left"], "ec"), (["Right", "ho ol"], "echo older"), (["x"], "echo olx"))
        for keys, line in [(["Right"], "echo one two"), (["End"], "echo one two"),
                           (["C-f"], "echo one two"), (["C-e"], "echo one two"),
                           (["M-f"], "echo"), (["M-f", "C-Right"], "echo one")]:
            self.steps((["C-u", "ec", *keys, "@"], line + "@"), (["C-u"], ""))

    def test_suggestion_is_not_entered(self):
        self.write("old", "echo one two three four\n")
        self.start(history="old", columns=12)
        self.keys("echo o")
        self.expect("% echo one t", "wo three fou", "r", cursor=(8, 0), whole=True)
        self.keys("C-c")
        self.expect("% echo o^C", "%", whole=True)
        self.keys("echo one")
        self.expect("r")
        self.keys("Enter")
        self.expect("% echo o^C", "% echo one", "one", "%", whole=True)

    def test_last_word(self):
        entries = [("ls 'it''s a b'", "'it''s a b'"), ("a $home/é & # c", "$home/é"),
                   ("a `{b | c}^d", "`{b | c}^d"), ("a b>c >[2=1]", "c"), ("a $#x", "$#x"),
                   ("fn f {\\n\ta $x(1 2)\\n}", "$x(1 2)"), ("pwd", "pwd")]
        self.write("old", "".join(f"{entry}\n" for entry, _ in reversed(entries)))
        self.start(history="old")
        self.keys("x  y", "Left", "Left")
        self.steps(*((["M-."], f"x {word} y") for _, word in entries))
        self.steps((["M-.", "Space", "M-."], "x pwd 'it''s a b' y"))


unittest.main()
