"""Fails on an include that points up. Usage: layers.py ROOT"""
import re
import sys
from pathlib import Path

# Lowest first. A file may include from its own folder and from any before it.
LAYERS = """
    frontend
    runtime/include runtime/text runtime/value runtime/host runtime/regex runtime/awk
    runtime/tools/support runtime/tools runtime/space runtime/state runtime/process runtime/eval
    runtime/observe runtime/entry
    lower/ir lower/build lower/analysis lower/passes lower/emit lower/awk
    driver/support driver/analysis driver/check driver/format driver/lsp
    driver/cache driver/compile driver/rcsh
    driver/main.cpp
""".split()
# These ship in users' executables, or must start quickly.
WITHOUT_LLVM = ("frontend/", "runtime/", "driver/rcsh/", "driver/cache/")


def layer_of(path):
    """The rank of the innermost layer that holds the path, or None."""
    holders = [layer for layer in LAYERS if f"{path}/".startswith(f"{layer}/")]
    return LAYERS.index(max(holders, key=len)) if holders else None


def faults_in(name, text):
    own = layer_of(name)
    if own is None:
        yield f"{name}: is in no layer"
        return
    for number, line in enumerate(text.splitlines(), 1):
        if not (found := re.match(r'\s*#\s*include\s*["<]([^">]+)', line)):
            continue
        target = found[1]
        if ".." in target.split("/"):
            yield f"{name}:{number}: {target} hides its layer"
        elif (layer_of(target) or 0) > own:
            yield f"{name}:{number}: {target} is above {LAYERS[own]}"
        elif name.startswith(WITHOUT_LLVM) and target.startswith(("llvm/", "clang/", "lower/")):
            yield f"{name}:{number}: {target} needs LLVM"


def main(root):
    files = [file for top in ("frontend", "runtime", "lower", "driver")
             for file in sorted(Path(root, top).rglob("*")) if file.suffix in (".h", ".cpp")]
    faults = [fault for file in files
              for fault in faults_in(str(file.relative_to(root)), file.read_text())]
    print(*faults, f"{len(files)} files", sep="\n")
    return 1 if faults or not files else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
