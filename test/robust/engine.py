"""Turns a script into a command, for rcsh and for rcc alike."""
import sys
import tempfile
import unittest
from pathlib import Path

import sandbox


class Engine:
    """`words` is `shell RCSH [OPTION...]` or `compiler RCC [OPTION...]`."""

    def __init__(self, words):
        self.compiles = {"shell": False, "compiler": True}[words[0]]
        self.program = [str(Path(words[1]).resolve()), *words[2:]]

    def command(self, text, folder, name="script.rc"):
        script = Path(folder, name)
        script.write_bytes(text if isinstance(text, bytes) else text.encode())
        if self.compiles:
            return [sandbox.compile_script(self.program, script, Path(folder, "program"))]
        return [*self.program, script]


class Case(unittest.TestCase):
    """A test with a folder of its own, on the engine that the command line names."""

    engine: Engine
    maxDiff = 2000

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def command(self, text, name="script.rc"):
        return self.engine.command(text, self.folder, name)

    def execute(self, text, launcher=(), environment=None, name="script.rc"):
        return sandbox.execute([*launcher, *self.command(text, name)], self.folder,
                               {**sandbox.ENVIRONMENT, **(environment or {})}, seconds=120)

    def expect(self, text, output, **setting):
        self.assertEqual(self.execute(text, **setting), (output, b"", "0"))


def main():
    sandbox.reset_inheritance()
    Case.engine = Engine(sys.argv[1:])
    unittest.main(argv=sys.argv[:1])
