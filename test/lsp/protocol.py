"""Plays an editor to the language server. Usage: protocol.py RCC SCRATCH"""
import pathlib
import random
import re
import subprocess
import sys
import unittest

from lsp.client import Client, Refused, span

RCC, ROOT = sys.argv[1], pathlib.Path(sys.argv[2]).resolve() / "a folder"
LIBRARY = "# Says hello.\nfn greet { echo hello $name }\nname=you\n"
MAIN = ". ./lib.rc\ngreet\ncat <<END\n$name\nEND\necho $#name $'name'\n"
FILES = {"lib.rc": LIBRARY, "main.rc": MAIN, "sub/other.rc": ". ../lib.rc\ngreet\n",
         "stranger.rc": "fn greet { }\ngreet $name\n"}


def edited(text, edits):
    """For text whose characters are one unit each."""
    starts = [0, *(match.end() for match in re.finditer("\r\n|\n|\r", text))]

    def offset(position):
        return starts[position["line"]] + position["character"]

    for edit in sorted(edits, key=lambda edit: -offset(edit["range"]["start"])):
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        text = text[:start] + edit["newText"] + text[end:]
    return text


def uri_of(name):
    return (ROOT / name).as_uri()


class Editing(unittest.TestCase):
    def setUp(self):
        (ROOT / "sub").mkdir(parents=True, exist_ok=True)
        for name, text in FILES.items():
            (ROOT / name).write_text(text)

    def connect(self, text, name="new.rc", encodings=None, flags=()):
        self.client, self.uri = Client([RCC, "--lsp", *flags]), uri_of(name)
        self.addCleanup(lambda client: self.assertEqual(client.stop(), 0), self.client)
        self.capabilities = self.client.start(ROOT, encodings)
        self.client.open(self.uri, text)

    def ask(self, method, line=0, character=0, **params):
        return self.client.ask(f"textDocument/{method}", textDocument={"uri": self.uri},
                               position={"line": line, "character": character}, **params)

    def problems(self):
        self.ask("hover")
        return [(each["code"], each["range"]) for each in self.client.diagnostics[self.uri]]

    def places(self, method, line, character, **params):
        return sorted((each["uri"].removeprefix(uri_of("") + "/"), each["range"]["start"]["line"])
                      for each in self.ask(method, line, character, **params))

    def labels(self, line, character):
        return {item["label"] for item in self.ask("completion", line, character)}

    def test_diagnostics_follow_the_text(self):
        self.connect("echo $?\n")
        self.assertEqual(self.problems(), [("sh-variable", span(0, 5, 7))])
        self.client.change(self.uri, (0, 6, 7, "x"), (0, 7, 99, " )"))
        self.assertEqual(self.problems(), [("syntax", span(0, 8, 9))])
        self.client.tell("textDocument/didChange", textDocument={"uri": self.uri, "version": 2},
                         contentChanges=[{"text": "fi\n"}])
        self.assertEqual(self.problems(), [("sh-keyword", span(0, 0, 2))])
        self.client.tell("textDocument/didClose", textDocument={"uri": self.uri})
        self.client.ask("workspace/symbol", query="")
        self.assertEqual(self.client.diagnostics[self.uri], [])

    def test_warning_options(self):
        self.connect("echo $?\ncd $1\nrm *\n", flags=["-Wall", "-Wno-sh-variable"])
        self.assertEqual(self.problems(), [("unchecked-cd", span(1, 0, 5))])

    def test_a_library_bears_on_its_users(self):
        self.connect(". ./lib.rc\nexport a\n")
        self.assertEqual(len(self.problems()), 1)
        self.client.open(uri_of("lib.rc"), "fn export { }\n")
        self.assertEqual(self.problems(), [])
        self.client.tell("textDocument/didClose", textDocument={"uri": uri_of("lib.rc")})
        self.assertEqual(len(self.problems()), 1)

    def test_encodings(self):
        for offer, chosen, column in [(None, "utf-16", 10), (["utf-8"], "utf-8", 15),
                                      (["other", "utf-32", "utf-8"], "utf-32", 9)]:
            self.connect("\ufeffecho é😀 $?\r\n#\r$?\r\n", encodings=offer)
            self.assertEqual(self.capabilities["positionEncoding"], chosen)
            self.assertEqual(self.problems(), [("sh-variable", span(0, column, column + 2))])
            self.client.change(self.uri, (0, column + 1, column + 2, "x"), (2, 0, 2, "\r\nfi"))
            self.assertEqual(self.problems(), [("sh-keyword", span(3, 0, 2))])

    def test_fixes(self):
        text = 'echo $? "a"\r\nif(a){b} else c\r\n'
        self.connect(text)

        def results(where, **context):
            return [edited(text, action["edit"]["changes"][self.uri])
                    for action in self.ask("codeAction", range=where, context=context)]

        self.assertEqual(results(span(0, 9, 9), only=["quickfix"]), [text.replace('"', "'")])
        self.assertEqual(results(span(0, 0, 0), only=["source"]),
                         ['echo $status "a"\r\nif(a){b}\r\nif not c\r\n'])

    def test_formatting_is_that_of_fmt(self):
        for text in ["fn f{\n  a|b\n\n\n}", "{\r\n a\r\n}\r\n", "a \\\n\n", "a;b \\\n"]:
            self.connect(text)
            wanted = subprocess.run([RCC, "fmt"], input=text.encode(), capture_output=True).stdout
            self.assertEqual(edited(text, self.ask("formatting")), wanted.decode())
        self.connect("a  (\n")
        self.assertIsNone(self.ask("formatting"))

    def test_navigation(self):
        self.connect(MAIN, "main.rc")
        self.assertEqual(self.places("definition", 1, 5), [("lib.rc", 1)])
        self.assertEqual(self.places("definition", 3, 0), [("lib.rc", 2)])
        self.assertEqual(self.places("definition", 0, 5), [("lib.rc", 0)])
        self.assertEqual(self.places("references", 1, 0, context={"includeDeclaration": False}),
                         [("main.rc", 1), ("sub/other.rc", 1)])
        (ROOT / "lib.rc").unlink()
        (ROOT / "stranger.rc").unlink()
        self.assertEqual(self.places("definition", 1, 5), [])

    def test_rename(self):
        self.connect(MAIN, "main.rc")
        self.assertEqual(self.ask("prepareRename", 5, 8), span(5, 7, 11))
        for line, old, files in [(1, "greet", {"lib.rc", "main.rc", "sub/other.rc"}),
                                 (3, "name", {"lib.rc", "main.rc"})]:
            changes = self.ask("rename", line, 1, newName="fresh")["changes"]
            self.assertEqual(set(changes), set(map(uri_of, files)))
            for name in files:
                self.assertEqual(edited(FILES[name], changes[uri_of(name)]),
                                 FILES[name].replace(old, "fresh"))
        for line, name, reason in [(1, "a b", "cannot be"), (3, "path", "cannot be"),
                                   (1, "echo", "already used"), (2, "dog", "not defined")]:
            self.assertRaisesRegex(Refused, reason, self.ask, "rename", line, 1, newName=name)
        self.client.change(self.uri, (5, 0, 0, "for x "))
        self.assertRaisesRegex(Refused, "syntax error", self.ask, "rename", 3, 1, newName="a")

    def test_an_unfinished_function_keeps_its_tree(self):
        self.connect("top=1\nfn half {\n\tinner=$top\n\techo $inner (\n\techo $\n\t")
        self.assertEqual([(each["name"], each["kind"]) for each in self.ask("documentSymbol")],
                         [("top", 13), ("half", 12)])
        self.assertEqual(self.places("references", 2, 1), [("new.rc", 2), ("new.rc", 3)])
        self.assertLessEqual({"top", "inner", "status"}, self.labels(4, 7))
        self.assertLessEqual({"half", "shift", "switch"}, self.labels(5, 1))

    def test_completion_and_hover(self):
        self.connect(". ./lib.rc\ngr; echo gr $na # $\nif(~ a b) shift\ngreet if $status\n")
        self.assertIn("greet", self.labels(1, 2))
        self.assertEqual(self.labels(1, 11) | self.labels(1, 19), set())
        self.assertIn({"range": span(1, 13, 15), "newText": "name"},
                      [item["textEdit"] for item in self.ask("completion", 1, 15)])
        for line, column, sign in [(2, 12, "shift [number]"), (2, 0, "if not"), (2, 3, "subject"),
                                   (3, 0, "Says hello."), (3, 12, "last command")]:
            self.assertIn(sign, self.ask("hover", line, column)["contents"]["value"])
        self.assertIsNone(self.ask("hover", 3, 7))
        self.assertEqual(len(self.client.ask("workspace/symbol", query="GREE")), 2)

    def test_any_half_written_text_is_answered(self):
        text = (pathlib.Path(__file__).parents[1] / "check/Inputs/correct.txt").read_text()
        chance = random.Random(1)
        self.connect("")
        for _ in range(100):
            start = chance.randrange(len(text))
            piece = text[start:start + chance.randrange(120)]
            self.client.open(self.uri, piece)
            place = piece.count("\n"), chance.randrange(12)
            for method in ["completion", "hover", "references", "documentSymbol", "formatting"]:
                self.ask(method, *place)
            self.assertIn(self.uri, self.client.diagnostics)

    def test_bad_messages(self):
        client = Client([RCC, "--lsp"])
        self.assertRaisesRegex(Refused, "-32002", client.ask, "workspace/symbol")
        client.start()
        self.assertRaisesRegex(Refused, "-32601", client.ask, "no/such")
        self.assertRaisesRegex(Refused, "-32602", client.ask, "textDocument/hover")
        for body, code in [(b"{", -32700), (b"[]", -32600)]:
            client.send(body)
            self.assertEqual(client.receive()["error"]["code"], code)
        client.tell("exit")
        self.assertEqual(client.server.wait(), 1)


unittest.main(argv=sys.argv[:1], warnings="ignore")
