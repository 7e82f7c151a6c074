"""rcsh --attach at a terminal. The second argument is a build of attach/Inputs/program.rc."""
import subprocess
import sys
import unittest

from window import WindowTest

PROGRAM = sys.argv.pop(1)


class Attached(WindowTest):
    def setUp(self):
        super().setUp()
        self.write("work/its-file", "")
        self.program = self.enterContext(subprocess.Popen(
            [PROGRAM, "spin"], cwd=self.home / "work", stdout=subprocess.PIPE, text=True))
        self.addCleanup(self.program.kill)
        self.program.stdout.readline()
        self.prompt = f"{self.program.pid}%"
        self.start("--attach", str(self.program.pid), prompt=self.prompt)

    def test_editing(self):
        self.keys("echo $wor", "Tab", " its", "Tab", "Enter")
        self.expect("one its-file", self.prompt)
        self.keys("Up", "C-a", "word=`{", "C-e", "}", "Enter")
        self.expect(f"{self.prompt} word=`{{echo $word its-file }}", self.prompt)
        self.keys("fn step {", "Enter", "echo new", "Enter", "}", "Enter")
        self.expect("        }", self.prompt)
        self.enter("go=no", prompt=self.prompt)
        self.assertEqual(self.program.stdout.read(), "new\none its-file 1\n")
        self.keys("true", "Enter")
        self.expect(f"rcsh: process {self.program.pid}: it has ended", "ended 1, same modes")

    def test_completion_follows_cd(self):
        self.write("work/sub/inner", "")
        self.enter("cd sub", prompt=self.prompt)
        self.keys("ls inn", "Tab", "Enter")
        self.expect("inner", self.prompt)

    def test_mistakes_and_interrupts(self):
        self.enter("echo a^()", "rc (attached): null list in concatenation", prompt=self.prompt)
        self.keys("}", "Enter", "echo $status", "Enter")
        self.expect("syntax error", self.prompt)
        self.keys("word=lost; echo in; cat", "Enter")
        self.expect("in")
        self.keys("typed", "Enter")
        self.expect("typed", "typed")
        self.keys("C-c")
        self.expect("^C", self.prompt)
        self.keys("if(true) {", "Enter", "dropped")
        self.expect("        dropped")
        self.keys("C-c")
        self.expect(self.prompt)
        self.enter("echo $word", "one", prompt=self.prompt)
        self.keys("C-d")
        self.expect("ended 0, same modes")
        self.assertIsNone(self.program.poll())


unittest.main()
