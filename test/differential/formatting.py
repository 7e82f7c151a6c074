"""Checks that rcc fmt keeps a program's tree, and changes nothing the second time."""
import re
import subprocess


def fault(rcc, text):
    """Says what is wrong, or gives None."""
    def run(source, *arguments):
        return subprocess.run([rcc, *arguments, "-"], input=source, capture_output=True,
                              check=True).stdout

    def tree(source):
        return re.sub(rb" ?\bline \d+", b"", run(source, "--emit=ast"))

    try:
        formatted = run(text.encode(), "fmt")
        if tree(formatted) != tree(text.encode()):
            return "rcc fmt changed the tree"
        if run(formatted, "fmt") != formatted:
            return "rcc fmt changed its own output"
    except subprocess.CalledProcessError as error:
        return error.stderr.decode(errors="replace") or str(error)
    return None
