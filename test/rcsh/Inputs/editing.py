"""Keys, pasting, the text editor and redrawing."""
import unittest

from window import WindowTest


class Keys(WindowTest):
    def test_emacs_keys(self):
        self.start()
        for keys, line, column in [
            (["abc", "Left", "Left", "X", "Right", "Y"], "aXbYc", 4),
            (["abc", "Home", "X", "End", "Y"], "XabcY", 5),
            (["abc", "C-a", "X", "C-e", "Y", "C-b", "C-b", "C-f"], "XabcY", 4),
            (["abc", "DC", "Home", "DC", "C-d"], "c", 0),
            (["abcd", "BSpace", "C-d"], "abc", 3),
            (["abcd", "Left", "C-u"], "d", 0),
            (["abcd", "Left", "Left", "C-k", "C-a", "C-y"], "cdab", 2),
            (["ls a/b.c  ", "C-w"], "ls", 3),
            (["ls é/b.c", "C-w", "C-a", "C-y"], "é/b.cls", 5),
            (["one two", "M-b", "X", "C-Left", "C-Left", "Y", "C-Right"], "Yone Xtwo", 4),
            (["a", "F5", "PPage", "S-Up", "C-z", "C-\\", "M-x", "\x82", "b"], "ab", 2),
            (["abc", "C-Space", "C-u", "x", "C-x", "C-x", "y"], "xy", 2),
            (["a", "M-v", "Tab", "M-v", "C-a"], "a     ^A", 8),
        ]:
            self.keys("C-e", "C-u", *keys)
            self.expect(f"% {line}", cursor=(2 + column, 0), whole=True)

    def test_clear_and_end(self):
        self.start()
        self.enter("false")
        self.keys("ab", "C-l")
        self.expect("% ab", cursor=(4, 0), whole=True)
        self.keys("C-u", "C-d")
        self.expect("%", "ended 1, same modes")

    def test_vi_keys(self):
        self.write(".editrc", "# comment\nbind -v\nother:bind -e\nbind ^T ed-move-to-beg\n")
        self.write("unique", "")
        self.start()
        self.keys("echo one two", "Escape", "bcwuni", "Tab", "Left", "Left", "DC", "End", "é")
        self.expect("% echo one uniqu é")
        self.paste(" x")
        self.keys("C-t", "!", "Space", "Enter")
        self.expect("% ! echo one uniqu é x", "one uniqu é x", "%")
        self.keys("Escape", "k0dw", "Enter")
        self.expect("% echo one uniqu é x", "one uniqu é x", "%")

    def test_rebound_arrow(self):
        self.write("keys", 'bind "\\e[A" ed-move-to-beg\n')
        self.start(EDITRC=self.home / "keys")
        self.keys("b", "Up", "a")
        self.expect("% ab")

    def test_paste(self):
        self.start()
        self.paste("echo a >made\n\techo b\n")
        self.expect("% echo a >made", "        echo b", cursor=(0, 2), whole=True)
        self.assertFalse((self.home / "made").exists())
        self.keys("cat made", "Enter")
        self.expect("% echo a >made", "        echo b", "cat made", "b", "a", "%", whole=True)

    def test_paste_is_not_keys(self):
        self.start()
        self.paste("echo '\x01\x04\udcff' | od -An -tx1")
        self.keys("Enter")
        self.expect("% echo '^A^D\\xff' | od -An -tx1", " 01 04 ff 0a", "%")

    def test_text_editor(self):
        self.write("bin/vi", "#!/bin/sh\nsed -i s/old/vi/ $1\n", 0o755)
        self.write("tmp/keep", "")
        self.start(PATH=f"{self.home}/bin:/usr/bin:/bin", TMPDIR=self.home / "tmp")
        for setting, result in [("x=1", "vi"), ("EDITOR='sed -i \"s/old/a b/\"'", "a b"),
                                ("VISUAL=(sed -i s/old/visual/)", "visual"),
                                ("VISUAL='sed -i -e s/old/new/ -e q1'", "old")]:
            self.enter(setting)
            self.keys("echo old", "C-v")
            self.expect("% echo old", f"% echo {result}")
            self.keys("Enter")
            self.expect(result, "%")
        self.assertEqual([path.name for path in (self.home / "tmp").iterdir()], ["keep"])

    def test_text_editor_takes_the_whole_command(self):
        self.start(EDITOR="sed -i s/old/new/")
        self.paste("echo old 1\n{ echo old 2")
        self.keys("Enter", "echo old 3 }", "C-v")
        self.expect("% { echo new 2", "echo new 3 }")
        self.keys("Enter")
        self.expect("echo new 3 }", "new 2", "new 3", "%")

    def test_typing_ahead(self):
        self.start()
        self.keys("echo busy; while(! test -e go) sleep 0.01", "Enter")
        self.expect("busy")
        self.keys("echo ahead", "Enter", "echo more")
        self.expect("echo more")
        self.write("go", "")
        self.expect("% echo ahead", "ahead", "% echo more")
        self.keys("C-u", "sed 's/^/read /;q' >got; cat got", "Enter", "for sed", "C-j")
        self.expect("read for sed", "%")


class Clusters(WindowTest):
    ACCENTED = "e\u0301\u0323"
    JOINED = "\U0001F469\u200d\U0001F4BB"

    def check(self, cluster, cases):
        """Judges by the file that the line writes, as terminals differ on what they show."""
        for keys, wanted in cases:
            result = self.home / "out"
            self.keys(f"echo >out a{cluster}b", *keys, "Enter")
            wanted = wanted.replace("#", cluster) + "\n"
            self.wait(wanted, lambda: result.exists() and result.read_text() == wanted)
            self.expect("%")
            result.unlink()

    def test_emacs_keys(self):
        self.start()
        for cluster in [self.ACCENTED, self.JOINED, "\U0001F44D\U0001F3FD", "\U0001F1EB\U0001F1F7"]:
            self.check(cluster, [
                (["Left", "Left", "X"], "aX#b"), (["C-b", "C-b", "C-f", "X"], "a#Xb"),
                (["Left", "BSpace"], "ab"), (["Left", "Left", "DC", "X"], "aXb"), (["C-t"], "ab#")])

    def test_vi_keys(self):
        self.write(".editrc", "bind -v\n")
        self.start()
        self.check(self.ACCENTED, [
            (["Escape", "hiX"], "aX#b"), (["Escape", "haX"], "a#Xb"), (["Escape", "hx"], "ab"),
            (["Escape", "xx"], "a"), (["Escape", "x0$iX"], "aX#")])

    def test_cursor(self):
        self.start()
        for cluster, width in [(self.ACCENTED, 1), (self.JOINED, 2)]:
            self.keys("C-e", "C-u")
            self.paste(f"a{cluster}bc")
            self.expect(f"% a{cluster}bc", cursor=(5 + width, 0), whole=True)
            self.keys("Left", "X")
            self.expect(f"% a{cluster}bXc", cursor=(5 + width, 0), whole=True)
            self.keys("Left", "Left", "Left", "Y")
            self.expect(f"% aY{cluster}bXc", cursor=(4, 0), whole=True)

    def test_joined_key_by_key(self):
        self.start()
        for key in self.JOINED:
            self.keys(key)
            self.wait(key, lambda: self.screen()[1] == (4, 0))
        self.keys("x")
        self.expect(f"% {self.JOINED}x", cursor=(5, 0), whole=True)


class Drawing(WindowTest):
    def test_wrapping(self):
        self.start(columns=10)
        self.keys("echo abc")
        self.expect("% echo abc", cursor=(0, 1), whole=True)
        self.keys("defghijklmnop", "C-a", "C-f", "X")
        self.expect("% eXcho ab", "cdefghijkl", "mnop", cursor=(4, 0), whole=True)
        self.keys("BSpace", "C-e", *["BSpace"] * 13, "Enter")
        self.expect("% echo abc", "abc", "%", whole=True)

    def test_wide_characters(self):
        self.start(columns=10)
        self.keys("echo é日本語")
        self.expect("% echo é日", "本語", cursor=(4, 1), whole=True)
        self.keys("Left", "Left", "Left", "x")
        self.expect("% echo éx", "日本語", cursor=(9, 0), whole=True)
        self.keys("DC", "C-e", "e\u0301", "Enter")
        self.expect("% echo éx", "本語e\u0301", "éx本語e\u0301", "%", whole=True)

    def test_tools_keep_their_locale(self):
        self.start()
        self.enter("echo é | grep -c '^..$'", "1")

    def test_coloured_prompt(self):
        self.write(".rcshrc", "prompt=('top\n\033[1m\033[31mréd>\033[0m' '')\n")
        self.start(columns=10, prompt="réd>")
        self.keys("abcdefgh", "C-a", "X")
        self.expect("top", "réd>Xabcde", "fgh", cursor=(5, 1), whole=True)
        self.assertRegex(self.screen("-e")[0][1], r"31mréd>(\x1b\[\d+m)+Xabcde")

    def test_resize(self):
        self.start(columns=20)
        self.enter("echo kept", "kept")
        self.keys("echo 0123456789abcdefghij")
        self.expect("% echo 0123456789abc", "defghij")
        for columns, key, rows in [(40, "k", ["% echo 0123456789abcdefghijk"]),
                                   (12, "l", ["% echo 01234", "56789abcdefg", "hijkl"])]:
            self.tmux("resize-window", "-t", self.pane, "-x", str(columns))
            # tmux may tell the terminal of its size some time after it has rewrapped.
            self.wait("the new size", lambda: self.columns() == columns)
            self.keys(key)
            wanted = ["% echo kept", "kept", *rows]
            self.wait(wanted, lambda: self.screen("-S", "-")[0] == wanted)

    def test_taller_than_the_window(self):
        self.start(rows=4)
        self.paste("\n".join(f"x=($x {n})" for n in range(300)))
        self.expect(*(f"x=($x {n})" for n in range(296, 300)), whole=True)
        self.keys("C-a")
        self.expect("% x=($x 0)", "x=($x 1)", "x=($x 2)", "x=($x 3)", cursor=(2, 0))
        self.keys("Enter")
        self.expect("x=($x 299)", "%")
        self.enter("echo $#x", "300")

    def test_unfinished_output_stays(self):
        self.start()
        self.enter("echo -n partial", "partial")


unittest.main()
