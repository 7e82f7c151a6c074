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

    def test_history_entry(self):
        self.write("old", example("fn greet"))
        self.start(history="old")
        self.keys("Up", "Enter")
        self.expect("}", "%")
        self.enter("greet you", "hello you")


unittest.main()
