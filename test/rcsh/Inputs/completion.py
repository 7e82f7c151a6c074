"""Tab."""
import unittest

from window import WindowTest


class Completion(WindowTest):
    def setUp(self):
        super().setUp()
        for name in ["plain.txt", "my dir/it's", "a=b*", "two 1", "two 2", ".hidden", "été", "èze",
                     "bin/zzdata", "sub/only", "subfile", "far/away/x"]:
            self.write(name, name + "\n")
        self.write("bin/zzprogram", "", 0o755)
        self.write(".rcshrc", "path=($home/bin $path); fn zyfunction {}; zzvariable=1\n"
                              "cdpath=('' $home/far); pre=pla\n")
        self.start()

    def test_words(self):
        for typed, completed in [
            ("zz", "zzprogram "), ("zy", "zyfunction "), ("rfor", "rfork "),
            ("./bin/z", "./bin/zzprogram "), ("a | zz", "a | zzprogram "),
            ("if(! zz", "if(! zzprogram "), ("if(a) zz", "if(a) zzprogram "),
            ("x=(a b) >f >[2=1] zz", "x=(a b) >f >[2=1] zzprogram "),
            ("echo `{zz", "echo `{zzprogram "), ("echo `{a} pl", "echo `{a} plain.txt "),
            ("x=pl", "x=plain.txt "), ("x=(a pl", "x=(a plain.txt "), ("<pl", "<plain.txt "),
            ("for(i in pl", "for(i in plain.txt "), ("echo zz", "echo zz"),
            ("echo $zz", "echo $zzvariable"), ("echo a^$#zz", "echo a^$#zzvariable"),
            ("echo '$zz", "echo '$zz"), ("echo # pl", "echo # pl"),
            ("cat my", "cat 'my dir/'"), ("cat 'my d", "cat 'my dir/"),
            ("cat 'my dir/'i", "cat 'my dir/it''s' "), ("cat a", "cat 'a=b*' "),
            ("cat tw", "cat 'two '"), ("cat é", "cat été "), ("cat .h", "cat .hidden "),
            ("cat $home/pl", "cat $home/plain.txt "), ("cat $home^/my", "cat $home^'/my dir/'"),
            ("cat $pre^i", "cat $pre^in.txt "), ("cat sub/", "cat sub/only "),
            ("cd su", "cd sub/"), ("cd aw", "cd away/"), ("cd ..", "cd ../"),
        ]:
            self.keys("C-u", typed, "Tab", "@")
            self.expect(f"% {completed}@", whole=True)

    def test_before_a_closing_quote(self):
        self.write("Long Name", "")
        for before, after, completed in [
            ("ls 'Long N", "'", "ls 'Long Name' @"), ("ls 'Long N", "' x", "ls 'Long Name' @x"),
            ("ls 'pl", "'", "ls plain.txt @"), ("ls 'my", "'", "ls 'my dir/@'"),
            ("ls 'tw", "'", "ls 'two @'"), ("ls 'su", "'", "ls 'sub@'"),
            ("ls 'Lo", " x'", "ls 'Long Name@ x'"), ("ls 'Lo", "''s'", "ls 'Long Name@''s'"),
            ("ls 'Lo", ";a 'b'", "ls 'Long Name' @;a 'b'"), ("ls 'Long N'", "", "ls 'Long Name' @"),
        ]:
            self.keys("C-e", "C-u", before + after, *["Left"] * len(after), "Tab", "@")
            self.expect(f"% {completed}", whole=True)

    def test_equals_signs(self):
        self.write("year=2020/day=1", "")
        for typed, completed in [
            ("cat a=", "cat 'a=b*' "), ("cat year=2", "cat 'year=2020/'"),
            ("cat year=2020/day=", "cat 'year=2020/day=1' "), ("cd year=", "cd 'year=2020/'"),
            ("cat $home/a=b", "cat $home'/a=b*' "), ("x=a=b", "x='a=b*' "), ("<a=", "<'a=b*' "),
            ("dd if=pl", "dd if=plain.txt "), ("dd if=a=b", "dd if='a=b*' "),
            ("dd if='my d", "dd if='my dir/"), ("dd if=$home/pl", "dd if=$home/plain.txt "),
            ("x=a=b zz", "x=a=b zzprogram "),
        ]:
            self.keys("C-u", typed, "Tab", "@")
            self.expect(f"% {completed}@", whole=True)

    def test_result_runs(self):
        self.keys("cat $home/my", "Tab", "Tab", "a", "Tab", "Enter")
        self.expect("my dir/it's", "a=b*", "%")

    def test_choices(self):
        self.keys("cat su", "Tab", "Tab")
        self.expect("% cat sub", "sub/     subfile", "% cat sub", whole=True)

    def test_many_choices(self):
        for n in range(100, 400):
            self.write(f"many/{n}", "")
        self.keys("cat many/", "Tab")
        self.expect("and 84 more", "% cat many/")

    def test_further_lines(self):
        self.keys("{", "Enter")
        self.expect("% {", cursor=(8, 1))
        self.keys("Tab", "zz", "Tab")
        self.expect("% {", " " * 16 + "zzprogram")


class Functions(WindowTest):
    def setUp(self):
        super().setUp()
        self.write("plain", "")
        self.write(".rcshrc", """v=value
            fn complete_t { printf '%s\\n' start stop start 'a b' --to= --at=noon dir/ value/x }
            fn complete_args { printf '[%s]' $* >[1=2] }
            fn complete_wild { v=lost; cd /; cat; echo word; exit 3 }
            fn complete_broken { echo a^() }
            fn complete_slow { echo word; echo >began; sleep 1000 }
            """)
        self.start(columns=100)

    def test_words(self):
        for typed, completed in [
            ("t sta", "t start "), ("t x s", "t x st"), ("t a", "t 'a b' "), ("t 'a", "t 'a b' "),
            ("t --t", "t --to="), ("t --at=", "t --at=noon "), ("t d", "t dir/"),
            ("t $v/", "t $v/x "), ("/bin/t sta", "/bin/t start "), ("t pl", "t plain "),
            ("t --to=pl", "t --to=plain "), ("t >sta", "t >sta"), ("t | u sta", "t | u sta"),
            ("t a; x=(sta", "t a; x=(sta"), ("t `{u sta", "t `{u sta"),
            ("t `{u} sta", "t `{u} start "), ("if(! t sta", "if(! t start "),
        ]:
            self.keys("C-u", typed, "Tab", "@")
            self.expect(f"% {completed}@", whole=True)

    def test_choices(self):
        self.keys("t st", "Tab")
        self.expect("% t st", "start  stop", "% t st", whole=True)

    def test_arguments(self):
        for typed, arguments in [("args z", "[args][z]"), ("args 'a b' '' z", "[args][a b][][z]"),
                                 ("a | x=1 args >f k=v $v/* 'z", "[args][k=v][value/*][z]")]:
            self.keys("C-u", typed, "Tab")
            self.expect(f"% {typed}", arguments, f"% {typed}")
        self.keys("C-u", "args ", "Tab")
        self.expect("[args][]", "% args plain")

    def test_changes_nothing(self):
        self.enter("false")
        self.keys("wild w", "Tab")
        self.expect("% wild word")
        self.keys("C-u")
        self.enter("echo $status $v pl*", "1 value plain")

    def test_error(self):
        self.keys("broken pl", "Tab")
        self.expect(f"rc ({self.home}/.rcshrc:5): null list in concatenation", "% broken plain")

    def test_interrupt(self):
        self.keys("slow w", "Tab")
        self.wait("the function", (self.home / "began").exists)
        self.keys("C-c")
        self.expect("% slow w^C", "%")
        self.enter("echo alive", "alive")


unittest.main()
