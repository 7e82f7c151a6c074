"""The examples in the docs, whose folder is the second argument."""
import pathlib
import re
import sys
import textwrap
import unittest

from window import WindowTest

DOCS = pathlib.Path(sys.argv.pop(1))


def example(start):
    """The indented block of rcsh.md that starts so."""
    block = re.search(rf"^    {re.escape(start)}.*\n(    .*\n)*",
                      (DOCS / "rcsh.md").read_text(), re.MULTILINE)
    return textwrap.dedent(block[0])


class Examples(WindowTest):
    def test_prompt(self):
        self.write(".rcshrc", example("fn prompt"))
        self.write("my  dir/file", "")
        self.start(prompt=f"{self.home.name}%")
        for command, prompt in [("cd my*", "my  dir%"), ("true | true", "my  dir%"),
                                ("false | true", "failed my  dir%"), ("cd /", "/%"),
                                ("false", "failed /%")]:
            self.keys(command, "Enter")
            self.wait(prompt, lambda: re.search(
                f"% {re.escape(command)}\n{prompt}$", "\n".join(self.screen()[0])))

    def test_completion_function(self):
        page = (DOCS / "man/rcsh.1").read_text()
        in_manual = re.search(r"^fn complete_.*?^}\n", page, re.MULTILINE | re.DOTALL)[0]
        self.write("mkfile", "install: all\n\tcp a b\nclean:V:\n\trm a\n")
        for text in [example("fn complete_"), in_manual.replace("\\(aq", "'")]:
            self.write(".rcshrc", text)
            self.start()
            self.keys("mk i", "Tab", "c", "Tab", "-f ", "Tab", "@")
            self.expect("% mk install clean -f mkfile @", whole=True)

    def test_history_entry(self):
        self.write("old", example("fn greet"))
        self.start(history="old")
        self.keys("Up", "Enter")
        self.expect("}", "%")
        self.enter("greet you", "hello you")


unittest.main()
