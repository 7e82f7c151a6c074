"""Generated programs as trees of text, and the search for a smaller one."""
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Node:
    """Any node may stand in for another of its kind, and the program stays harmless."""
    kind: str
    parts: tuple
    separator: str = ""  # If there is one, parts may be left out.

    def __str__(self):
        joined = self.separator.join(map(str, self.parts))
        return "'" + joined.replace("'", "''") + "'" if self.kind == "quoted" else joined


SIMPLEST = {"command": Node("command", ("x=1",)), "word": Node("word", ("1",))}


def command(*parts):
    return Node("command", parts)


def word(*parts):
    return Node("word", parts)


def text(parts):
    return Node("text", tuple(parts))


def quoted(node):
    return Node("quoted", (node,))


def series(separator, parts):
    return Node("series", tuple(parts), separator)


def descendants(node):
    for part in node.parts:
        if isinstance(part, Node):
            yield part
            yield from descendants(part)


def simplifications(node):
    """Yields the trees that are one step simpler, the boldest steps first."""
    if node.kind in SIMPLEST:
        yield SIMPLEST[node.kind]
        yield from (inner for inner in descendants(node) if inner.kind == node.kind)
    if node.separator and len(node.parts) > 1:
        for at in range(len(node.parts)):
            yield replace(node, parts=node.parts[:at] + node.parts[at + 1:])
    for at, part in enumerate(node.parts):
        if isinstance(part, Node):
            for simpler in simplifications(part):
                yield replace(node, parts=(*node.parts[:at], simpler, *node.parts[at + 1:]))


def shrink(program, still_fails, attempts=400):
    tried = set()
    while True:
        for candidate in simplifications(program):
            source = str(candidate)
            if len(source) >= len(str(program)) or source in tried:
                continue
            if len(tried) == attempts:
                return program
            tried.add(source)
            if still_fails(candidate):
                program = candidate
                break
        else:
            return program
