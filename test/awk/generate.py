"""Makes harmless awk programs that end, with input for them."""
import random

from compare import Case

NUMBERS = ["0", "1", "2", "3", "7", "10", "0.5", "2.25", "100", "1e3", "123456.789", "65", "0.1",
           "2147483647", "4294967296", "1e-5", "255"]
STRINGS = ['""', '"a"', '"ab"', '"b c"', '"10"', '"9"', '" 3 "', '"1e2"', '"x:y:z"', '"A.b"',
           '"0"', '"-"', r'"\t"', r'"a\nb"', r'"\\"', '"aXbXc"', '"3x"', '"0x1F"', '"+4"', '".5"']
PATTERNS = ["a", "b+", "^a", "c$", "[0-9]+", "[^ ]+", "a|b", "(ab)+", "x*", ".", r"\.", "[a-c]",
            "^$", " +", ":", "o.*o", "[:,]", "^.", r"[ \t]+", "1?0"]
REPLACEMENTS = ['"-"', '""', '"[&]"', r'"\\&"', r'"\\\\&"', '"&&"', r'"\\\\"', r'"\\q"', '"1"',
                r'"\\\\\\&"', r'"\\\\\\\\"']
SEPARATORS = ['" "', '":"', '","', '"[:,]"', '""', '"b"', r'"\t"', '" +"', '"."', '"x*"', '"|"']
CONVERSIONS = ["d", "i", "s", "s", "c", "x", "o", "u", "X", "f", "e", "g", "G", "E"]
WORDS = ["a", "ab", "abc", "foo", "Bob", "10", "9", "010", "1.50", "-3", "+2", "1e2", "0", "0.0",
         "x:y", "1,2", "a.b", "3x", ".", "0x10", "aXb", "12345678901", "a_rather_long_word", "::"]
WIDE_WORDS = ["é", "añb", "€5", "ÑU"]
REDIRECTIONS = [' > "file"', ' >> "file"', ' > "/dev/stderr"']
SCALARS = ["x", "y", "z", "n"]
ARRAYS = ["A", "B"]


class Generator:
    def __init__(self, seed, walks, wide):
        self.random = random.Random(seed)
        self.walks, self.wide = walks, wide
        self.scalars, self.arrays, self.functions = SCALARS, ARRAYS, []
        self.loops = self.counters = 0
        self.section = "BEGIN"

    def pick(self, *choices):
        choice = self.random.choice(choices)
        return choice() if callable(choice) else choice

    def some(self, make, least, most, between=", "):
        return between.join(make() for _ in range(self.random.randint(least, most)))

    def field(self):
        return self.pick("$0", "$1", "$1", "$2", "$2", "$3", "$NF", "$5", "$(NF > 1 ? NF - 1 : 1)")

    def subscript(self, depth):
        return self.some(lambda: self.expression(depth - 1), 1, self.pick(1, 1, 1, 2))

    def target(self, depth):
        return self.pick(*self.scalars, self.field, self.field,
                         lambda: f"{self.pick(*self.arrays)}[{self.subscript(depth)}]")

    def pattern(self):
        text = self.pick(*PATTERNS)
        return self.pick(f"/{text}/", f"/{text}/", '"' + text.replace("\\", "\\\\") + '"')

    def format(self, depth):
        conversions = [self.pick(*CONVERSIONS) for _ in range(self.random.randint(1, 2))]

        def directive(letter):
            flags = self.pick("", "", "-", *(["0", "+", " ", "#"] if letter not in "sc" else []))
            precision = "" if letter == "c" else self.pick("", "", ".0", ".2", ".10")
            return f"%{flags}{self.pick('', '', '3', '12')}{precision}{letter}|"
        values = ", ".join(self.expression(depth - 1) for _ in conversions)
        return f'"{"".join(map(directive, conversions))}", {values}'

    def split(self, text):
        # Plan 9 reads freed memory if the text is in the array.
        array = self.pick(*[name for name in self.arrays if name not in text] or ["C"])
        separator = self.pick("", ", " + self.pick(*SEPARATORS), ", " + self.pattern())
        return f"split({text}, {array}{separator})"

    def builtin(self, depth):
        def one():
            return self.expression(depth - 1)
        return self.pick(
            lambda: f"length({self.pick(one, one, '')})",
            lambda: f"substr({one()}, {self.some(lambda: self.pick(one, '1', '2', '3'), 1, 2)})",
            lambda: f"index({one()}, {one()})",
            lambda: f"match({one()}, {self.pattern()})",
            lambda: self.split(one()),
            lambda: f"{self.pick('sub', 'gsub')}({self.pattern()}, {self.pick(*REPLACEMENTS)}"
                    f"{self.pick('', ', ' + self.target(depth))})",
            lambda: f"sprintf({self.format(depth)})",
            lambda: f"{self.pick('toupper', 'tolower', 'int', 'int', 'sin')}({one()})")

    def call(self, depth):
        if not self.functions:
            return self.builtin(depth)
        arguments = [self.expression(depth - 1), self.pick(*self.arrays), self.expression(0)]
        return f"{self.pick(*self.functions)}({', '.join(arguments[:self.random.randint(0, 3)])})"

    def assignment(self, depth):
        target = self.pick(*[lambda: self.target(depth)] * 12, "NF")
        if target == "NF":
            return f"NF = {self.random.randint(0, 4)}"
        operator = self.pick("=", "=", "=", "+=", "-=", "*=")
        return self.pick(*[lambda: f"{target} {operator} {self.expression(depth - 1)}"] * 4,
                         lambda: f"{target} = {target} {self.expression(0)}",
                         f"{target}++", f"--{target}")

    def expression(self, depth):
        if depth <= 0:
            return self.pick(*self.scalars, self.field, self.field, self.field,
                             lambda: self.pick(*NUMBERS), lambda: self.pick(*STRINGS),
                             lambda: self.pick("NF", "NR", "FNR", "RSTART", "RLENGTH", "FILENAME"))

        def one():
            return self.expression(depth - self.pick(1, 1, 2))
        return self.pick(
            one, lambda: self.target(depth),
            lambda: f"({one()} {self.pick(*'+-*')} {one()} {self.pick(*'+-*')} {one()})",
            lambda: f"({one()} {self.pick(*'+-*')} {one()})",
            lambda: f"({one()} {self.pick(*'/%^')} {self.pick('2', '3', '0.5', '7', '-2')})",
            lambda: f"({self.some(one, 2, 3, ' ')})",
            lambda: f"({one()} {self.pick('<', '<=', '==', '!=', '>', '>=')} {one()})",
            lambda: f"({one()} {self.pick('<', '==', '>')} {one()})",
            lambda: f"({one()} {self.pick('&&', '||')} {one()})",
            lambda: f"({one()} {self.pick('~', '!~')} {self.pattern()})",
            lambda: f"({self.pick(*'!-+')}{one()})",
            lambda: f"({one()} ? {one()} : {one()})",
            lambda: f"(({self.subscript(depth)}) in {self.pick(*self.arrays)})",
            lambda: f"({self.assignment(depth)})",
            lambda: self.builtin(depth), lambda: self.builtin(depth), lambda: self.call(depth))

    def loop(self, depth):
        self.counters += 1
        counter = f"i{self.counters}"
        self.loops += 1
        body = self.block(depth - 1)
        self.loops -= 1
        return self.pick(f"for ({counter} = 0; {counter} < 3; {counter}++) {body}",
                         f"while ({counter}++ < 2) {body}", f"do {body} while (++{counter} < 2)")

    def walk(self):
        array = self.pick(*self.arrays)
        if self.walks:
            return f"for (k in {array}) print k, {array}[k]"
        return f"for (k in {array}) n++"

    def jump(self):
        return self.pick("exit", "exit 3", *["break", "continue"] * 3 * bool(self.loops),
                         *["next"] * 3 * (self.section == "rule"),
                         *[lambda: f"return {self.expression(1)}"] * 6 * (self.section == "f"))

    def statement(self, depth):
        def show():
            values = self.some(lambda: self.expression(2), 1, 3)
            return f"print {values}{self.pick(*[''] * 12, *REDIRECTIONS)}"
        simple = [show] * 5 + [lambda: self.assignment(2)] * 4 + [
            "print", lambda: f"printf {self.format(2)}", lambda: self.builtin(2), self.walk,
            lambda: self.call(2),
            lambda: f"delete {self.pick(*self.arrays)}{self.pick('', f'[{self.subscript(1)}]')}",
            lambda: self.pick(f"FS = {self.pick(*SEPARATORS)}", 'OFS = "-"', 'ORS = "|\\n"',
                              'SUBSEP = ":"', 'RS = ""', 'RS = ":"', 'OFMT = "%.2f"', "$1 = $1"),
            lambda: f"getline {self.pick('', self.target(1))}" + self.pick("", ' < "in"')]
        if depth <= 0:
            return self.pick(*simple)
        return self.pick(
            *simple, lambda: self.loop(depth),
            lambda: f"if ({self.expression(2)}) {self.jump()}",
            lambda: f"if ({self.expression(2)}) {self.block(depth - 1)}",
            lambda: f"if ({self.expression(1)}) {self.block(0)} else {self.block(depth - 1)}")

    def block(self, depth):
        return "{ " + self.some(lambda: self.statement(depth), 1, 3, self.pick("; ", "\n")) + " }"

    def function(self):
        self.scalars, self.arrays, self.section = ["p", "q", "x"], ["P", "A"], "f"
        name = f"f{len(self.functions)}"
        text = f"function {name}(p, P, q) {{ P[0]; {self.block(1)}; return {self.expression(1)} }}"
        self.scalars, self.arrays = SCALARS, ARRAYS
        self.functions.append(name)
        return text

    def item(self):
        self.section = self.pick("BEGIN", "END", "rule", "rule", "rule")
        if self.section != "rule":
            return f"{self.section} {self.block(2)}"
        pattern = self.pick("", "", lambda: self.expression(2), f"/{self.pick(*PATTERNS)}/",
                            lambda: f"NR == 2, {self.expression(1)}")
        return f"{pattern} {self.block(2)}" if not pattern or self.pick(0, 1, 1) else pattern

    def case(self):
        items = [self.function() for _ in range(self.pick(0, 0, 1, 2))]
        items += [self.item() for _ in range(self.pick(1, 1, 2, 3))]
        program = "\n".join(items)
        words = WORDS + WIDE_WORDS * 2 * self.wide
        text = self.some(lambda: self.some(lambda: self.pick(*words), 0, 5,
                                           self.pick(" ", " ", "  ", "\t", ":")), 1, 5, "\n")
        options = self.pick([], [], [], ["-F:"], ["-F", r"\t"], ["-v", "x=010"], ["-v", r"y=a\tb"])
        operands = self.pick([], [], [], ["in"], ["z=1.0", "in", "z=b", "-"])
        return Case([*options, program, *operands], (text + self.pick("\n", "\n", "")).encode())


def generate(seed, walks=False, wide=False):
    """If `walks`, the order of an array's elements shows. If `wide`, the input is not all ASCII."""
    return Generator(seed, walks, wide).case()
