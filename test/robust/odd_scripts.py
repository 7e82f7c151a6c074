"""Scripts at the limits, with odd bytes, or that are no scripts at all."""
import os
import re
import subprocess

import engine

# What goes before and after a command, and how many levels of nesting that counts for.
NESTS = [("{", "}", 1), ("if(~ a a) ", "", 1), ("! ! ", "", 2), ("@ ", "", 1),
         ("for(i in a) ", "", 1), ("switch(a){case a; ", "}", 1), ("echo `{", "}", 2),
         ("~ a a && {", "} >[2=1] | cat", 1), ("fn f {", "}; f", 1)]
LIMIT = 4000


class OddScripts(engine.Case):
    def refusal(self, path):
        """What rcc or rcsh says of a file that it must refuse."""
        output = ["-o", "program"] if self.engine.compiles else []
        done = subprocess.run([*self.engine.program, path, *output], cwd=self.folder,
                              capture_output=True, timeout=120)
        self.assertEqual((done.returncode, done.stdout), (1, b""))
        self.assertLess(len(done.stderr), 10_000)
        self.assertIn(os.fsencode(path), done.stderr)
        self.assertFalse((self.folder / "program").exists())
        return done.stderr.decode()

    def expect_refusal(self, text, cause):
        (self.folder / "bad.rc").write_bytes(text)
        self.assertIn(cause, self.refusal("bad.rc"))

    def test_nesting_up_to_the_limit(self):
        # Compiling is slower, and gives each part of a deep tree a function of its own anyway.
        depth = 1000 if self.engine.compiles else LIMIT - 10
        for before, after, levels in NESTS:
            with self.subTest(before):
                self.expect(f"{before * (depth // levels)}echo a{after * (depth // levels)}",
                            b"a\n")
        self.expect(f"echo {'(' * depth}a{')' * depth}; a=a; echo {'$' * depth}a", b"a\na\n")

    def test_nesting_beyond_the_limit(self):
        for opener in [before for before, _, _ in NESTS] + ["(", "$", "<{", "a=b ", "while("]:
            with self.subTest(opener):
                self.expect_refusal(opener.encode() * 50_000, f"the limit is {LIMIT} levels")

    def test_endless_recursion(self):
        result = self.execute("fn sigexit { echo bye }; fn f { f; x=1 }; f; echo on")
        self.assertEqual((result.stdout, result.status), (b"bye\n", "1"))
        self.assertRegex(result.stderr, b"^rc .*: call depth exceeds the limit of 250000\n$")

    def test_an_exception_leaves_no_trace_on_the_stack(self):
        self.expect("""
            fn f { if(~ $#* 0) exit; shift; f $*; echo wrong }
            for(i in 1 2) { @ f `{seq 20000}; echo $i }
        """, b"1\n2\n")

    def test_recursion_on_a_small_stack(self):
        self.expect("fn f { if(! ~ $#* 0) { shift; f $* } }; f `{seq 5000}; echo end", b"end\n",
                    launcher=["prlimit", "--stack=262144"])

    def test_what_is_not_a_script(self):
        for text, cause in [("echo a\n".encode("utf-16"), "UTF-16"),
                            ("echo a\n".encode("utf-16-be"), "UTF-16"),
                            (b"\x7fELF\2\1\1\0\0\0" + bytes(range(256)), "binary"),
                            (b"echo 'a\nb\n", "never closed"), (b"cat <<E\na\n", "never closed"),
                            (b"{ echo a\n", "never closed"),
                            (b"echo >[99999999999999999999]f\n", "the limit is 1023"),
                            (b")\n" * 100_000, "unexpected ')'")]:
            with self.subTest(cause):
                self.expect_refusal(text, cause)

    def test_what_cannot_be_read(self):
        (self.folder / "folder").mkdir()
        (self.folder / "loop").symlink_to("loop")
        self.assertRegex(self.refusal("folder"), "(?i)is a directory")
        self.assertRegex(self.refusal("absent"), "(?i)no such file")
        self.assertRegex(self.refusal("loop"), "(?i)symbolic links")

    def test_what_cannot_be_written(self):
        if not self.engine.compiles:
            self.skipTest("rcsh writes no program")
        (self.folder / "good.rc").write_text("echo a\n")
        for output, cause in [("/dev/full", "No space left"), ("absent/a", "No such file"),
                              (".", "Is a directory")]:
            done = subprocess.run([*self.engine.program, "good.rc", "-o", output], cwd=self.folder,
                                  capture_output=True, text=True)
            self.assertEqual(done.returncode, 1)
            self.assertIn(f"{output}: {cause}", done.stderr)

    def test_the_ways_that_a_script_is_saved(self):
        clean = b"# caf\xc3\xa9\nx='a\nb' echo $x \\\n  c\ncat <<E\nd\nE\n"
        for name, text in [("crlf.rc", clean.replace(b"\n", b"\r\n")),
                           ("mark.rc", b"\xef\xbb\xbf" + clean), ("unended.rc", clean[:-1]),
                           ("latin.rc", clean.replace(b"\xc3\xa9", b"\xe9")),
                           ("mon café (1).rc", clean)]:
            with self.subTest(name):
                self.expect(text, b"a\nb c\nd\n", name=name)

    def test_any_bytes_stay_text(self):
        words = [bytes(range(1, 256)), b'"', b"\\", b"*/", b"/*", b"//\\\n", b"??/", b"a\nb",
                 b"\x017", b"\xffa", b'R"(', b"class", b"int", b"main", b"rc_main", b"sh",
                 b"__LINE__", b"llvm.trap", b"%s", b"a-b", b"a_b"]
        quoted = [b"'" + word.replace(b"'", b"''") + b"'" for word in words]
        script = b"\n" + b"".join(
            b"fn %s { ~ $1 %s && ~ $%s %s && echo -n $1 }\n%s=%s\n%s %s\n" % ((word,) * 8)
            for word in quoted)
        name = os.fsdecode(b"a\"\\\n*\xff??'.rc")
        result = self.execute(script + b"echo a^()", name=name)
        self.assertEqual(result.stdout, b"".join(words))
        self.assertRegex(result.stderr, re.escape(os.fsencode(name)) + rb":\d+\): null list")


engine.main()
