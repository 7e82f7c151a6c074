"""A small client of the Language Server Protocol."""
import json
import subprocess


class Refused(Exception):
    """The server answered with an error; the arguments are its code and its message."""


class Client:
    def __init__(self, command):
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.diagnostics, self.count = {}, 0

    def start(self, root=None, encodings=None):
        capabilities = {"general": {"positionEncodings": encodings}} if encodings else {}
        answer = self.ask("initialize", rootUri=root and root.as_uri(), capabilities=capabilities)
        self.tell("initialized")
        return answer["capabilities"]

    def stop(self):
        self.ask("shutdown")
        self.tell("exit")
        return self.server.wait()

    def send(self, body):
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self):
        length = int(self.server.stdout.readline().split(b":")[1])
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(length))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def tell(self, method, **params):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def ask(self, method, **params):
        self.count += 1
        self.send(json.dumps({"jsonrpc": "2.0", "id": self.count, "method": method,
                              "params": params}).encode())
        while (message := self.receive()).get("id") != self.count:
            pass
        if "error" in message:
            raise Refused(message["error"]["code"], message["error"]["message"])
        return message["result"]

    def open(self, uri, text):
        self.tell("textDocument/didOpen",
                  textDocument={"uri": uri, "languageId": "rc", "version": 0, "text": text})

    def change(self, uri, *changes):
        """Each change is a line, a first and a last column, and the text to put there."""
        self.tell("textDocument/didChange", textDocument={"uri": uri, "version": 1},
                  contentChanges=[{"range": span(line, start, end), "text": text}
                                  for line, start, end, text in changes])


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}
