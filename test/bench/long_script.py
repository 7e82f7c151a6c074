"""Writes a long script of the kind that people write, for measuring the compiler."""
import random
from pathlib import Path

WORDS = "build cache index logs mail notes pages photos queue spool users works".split()

# In these, NAME is a fresh name, WORD any word and CALL a function defined earlier.
PIECES = (Path(__file__).parent / "Inputs/pieces.txt").read_text().strip().split("\n\n")


def long_script(lines):
    chance = random.Random(1)
    text, names = "root=$home/site\n", ["echo"]
    while text.count("\n") < lines:
        name = f"{chance.choice(WORDS)}{len(names)}"
        piece = chance.choice(PIECES).replace("NAME", name).replace("CALL", chance.choice(names))
        while "WORD" in piece:
            piece = piece.replace("WORD", chance.choice(WORDS), 1)
        text += piece + "\n\n"
        names.append(name)
    return text + "for(task) $task $root\n"
