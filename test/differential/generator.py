"""Makes rc programs that are harmless, that end, and that have one right answer.

Harmless: every command name and every file written comes from a list here, never from data.
They end: a function calls only those below it, and loops count down.
One answer: whatever runs beside another command is read to its end before anything else happens,
and no command uses a file that a command around it has open.
"""
import random
from dataclasses import replace

from differential.forms import (COMMANDS, FUNCTIONS, GLOBS, LITERALS, PATTERNS, STREAMING_FILTERS,
                                VARIABLES, WAITING_FILTERS, WORDS, WRAPPERS, Dialect, Place,
                                command_form, word_form)
from differential.tool_forms import ToolForms
from differential.tree import command, quoted, series, text, word


class Generator(ToolForms):
    def __init__(self, seed, dialect):
        self.random = random.Random(seed)
        self.dialect = dialect
        self.names = 0
        # Leaving out half of the forms lets the others meet more often.
        self.boost = {method: self.random.choice([0.1, 1]) for method, *_ in WORDS + COMMANDS}

    def program(self):
        place = Place(depth=3, functions=len(FUNCTIONS), files=("top", "top2"))
        lines = [command(f"{name}=", self.list(replace(place, depth=0))) for name in VARIABLES[:2]]
        lines += [self.definition(place, level) for level in range(len(FUNCTIONS))]
        for _ in range(self.random.randint(2, 4)):
            lines.append(self.here_document(place) if self.chance(0.04) else self.command(place))
            if self.chance(0.03):
                lines.append(command("flag e ", self.pick("+", "+", "-")))
            if self.chance(0.5):
                lines.append(command("echo $status"))
        lines.append(command("echo $status / $#x $x / $#y $y / $z / $n / $*"))
        return text([series("\n", lines), "\n"])

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, probability):
        return self.random.random() < probability

    def fresh(self, stem):
        self.names += 1
        return f"{stem}{self.names}"

    def draw(self, table, place):
        usable = [(method, weight * self.boost[method]) for method, weight, nests, dialect in table
                  if dialect <= self.dialect and (place.depth > 0 or not nests)]
        while True:
            [method] = self.random.choices(*zip(*usable))
            if (parts := method(self, place)) is not None:
                return parts if isinstance(parts, tuple) else (parts,)

    def word(self, place):
        return word(*self.draw(WORDS, place))

    def words(self, place, most=3):
        return series(" ", [self.word(place) for _ in range(self.random.randint(1, most))])

    def list(self, place):
        return word("(", self.words(place), ")")

    def command(self, place):
        return command(*self.draw(COMMANDS, place))

    def commands(self, place, most=3):
        return series("; ", [self.command(place) for _ in range(self.random.randint(1, most))])

    def block(self, place, most=3):
        return command("{", self.commands(place, most), "}")

    def name(self):
        return self.pick(*VARIABLES)

    def string(self):
        """Exactly one word."""
        return self.pick(self.pick(*LITERALS), f'$"{self.name()}', f"$#{self.name()}")

    def patterns(self):
        return series(" ", [self.pick(*PATTERNS, "$x", '$"y^*')
                            for _ in range(self.random.randint(1, 3))])

    # Words

    @word_form(12)
    def literal(self, _):
        return self.pick(*LITERALS)

    @word_form(12)
    def variable(self, _):
        return self.pick("$", "$", "$", "$#", '$"') + self.pick(*VARIABLES, *VARIABLES, "*")

    @word_form(4)
    def special(self, _):
        return self.pick("$1", "$2", "$status", "$status", "$i", "()", "$#1", "$n")

    @word_form(3)
    def subscript(self, _):
        index = self.pick("1", "2", "2 1", "2-", "1-2", "9", "$#x", "1 1")
        return f"${self.pick(*VARIABLES, '*')}({index})"

    @word_form(1)
    def indirect(self, _):
        return self.pick(f"$({self.name()})", f"$`{{printf {self.name()}}}")

    @word_form(4)
    def concatenation(self, _):
        middle = self.pick(self.string(), self.string(), "(p q)", "($x p)")
        return f"{self.string()}^{middle}^{self.string()}"

    @word_form(0.5)
    def risky_concatenation(self, place):
        return "(", self.word(place), ")^(", self.word(place), ")"

    @word_form(1)
    def glob(self, _):
        return self.pick(*GLOBS)

    @word_form(4, nests=True)
    def capture(self, place):
        return "`{", self.commands(place.inner(subshell=True)), "}"

    @word_form(1, nests=True, dialect=Dialect.PLAN9PORT)
    def split_capture(self, place):
        return "`", self.pick("p", "''", "':'"), "{", self.commands(place.inner(subshell=True)), "}"

    # Simple commands

    @command_form(14)
    def echo(self, place):
        name = self.pick("echo", "echo", "echo", "echo -n", "printf '[%s]'", "/bin/echo",
                         "builtin echo")
        return name, " ", self.words(place)

    @command_form(12)
    def assignment(self, place):
        name = self.pick(*VARIABLES, *VARIABLES, "*")
        return name, "=", self.pick(self.word, self.list)(place)

    @command_form(4)
    def growth(self, place):
        name = self.name()
        return self.pick((f"{name}=(${name} ", self.word(place), ")"),
                         (f"{name}=(", self.word(place), f" ${name})"),
                         f"{name}=${name}(2-)", f'{name}=$"{name}^p',
                         f"{{v={name}; $v=($$v q)}}")

    @command_form(8)
    def match(self, place):
        return "~ ", self.word(place), " ", self.patterns()

    @command_form(5)
    def tool(self, _):
        return self.pick("true", "false", "test -f p.c", "test -d d", f"test $#{self.name()} -gt 1",
                         f"test {self.string()} '=' p", f"expr $#{self.name()} + 1", "expr 1 - 1",
                         f"basename {self.string()}", f"dirname {self.string()}", "seq 3", "cat",
                         "cat p.c", "cat none", "pwd | sed s,.*/,,", "wc -l", "ls d", "expr p + 1")

    @command_form(2)
    def real_program(self, _):
        return self.pick("env true", "sh -c 'exit 3'", "env echo real", "sh -c umask",
                         f"printenv {self.name()} | tr '\\001' ,", "sh -c 'echo complaint >&2'")

    @command_form(3)
    def builtin(self, _):
        return self.pick("shift", "shift", "shift 2", "whatis n", "umask 077", "umask",
                         "flag e", "status=" + self.pick("''", "3", "oops", "'0|0'", "(1 2)"),
                         "cd $home/d", "cd", "cd none", "rfork e", "ifs=(p q)", "ifs=' \n'")

    @command_form(10)
    def call(self, place):
        if place.functions == 0:
            return None
        name = self.pick(*FUNCTIONS[:place.functions])
        return self.pick(name, name, name, f"f^{name[1]}"), " ", self.words(place)

    @command_form(2)
    def computed_call(self, place):
        name = self.fresh("run")
        choice = self.pick("echo", "(echo p)", "true", *FUNCTIONS[:place.functions])
        return f"{{{name}={choice}; ${name} ", self.words(place), "}"

    @command_form(3)
    def leave(self, place):
        if not place.subshell and self.chance(0.9):
            return None
        return self.pick("exit", "exit 3", "exit oops", "exit ''", "exit $#x", "exec echo last",
                         "exec false", "exec env echo last")

    @command_form(1.5)
    def error(self, place):
        if not place.subshell and self.chance(0.8):
            return None
        return self.pick("x=p^()", "echo (p q)^(1 2 3)", "cat <none", "echo p >none/file",
                         "echo p >(p q)", "$none=1", ". ./none", "shift 1 2", "echo $$none",
                         "{missing-program; n=$status}")

    @command_form(3)
    def file_use(self, place):
        if not place.files:
            return None
        file = self.pick(*place.files)
        return self.pick(f"cat {file}", f"wc -l <{file}", f"echo $x >>{file}", f"echo $y >{file}",
                         f"test -s {file}", f"rm -f {file}", f"z=`{{cat {file}}}")

    @command_form(2)
    def redirected_tool(self, _):
        return self.pick("echo $x >[1=2]", "cat none >[2=1]", "cat none >[2]/dev/null",
                         "echo $y >[3=1] >/dev/null >[1=3]", "sed 1q <p.c", "echo p >[1=]")

    # Functions

    def definition(self, place, level):
        body = Place(min(place.depth - 1, 2), level, (f"file{level}",), merged=True,
                     imported=True)
        return command(f"fn {FUNCTIONS[level]} {{", self.commands(body), "}")

    @command_form(3, nests=True)
    def redefinition(self, place):
        return self.definition(place, self.random.randrange(len(FUNCTIONS)))

    @command_form(2)
    def wrapper(self, _):
        return "fn " + self.pick(*WRAPPERS, *FUNCTIONS)

    @command_form(1, nests=True)
    def recursion(self, place):
        name = self.fresh("recur")
        return (f"{{fn {name} {{if(! ~ $#* 0) {self.name()}=$1 {{shift; {name} $*; ",
                self.command(place.inner()), f"}}}}; {name} p q}}")

    @command_form(6, nests=True)
    def temporary(self, place):
        name = self.pick(*VARIABLES, *VARIABLES, "*", "ifs")
        # plan9port expands a pattern here twice.
        value = self.pick(self.string(), "()", "(p q)", "$y", "($x 1)", "$*", "`{echo $z}")
        return f"{name}={value} ", self.block(place.inner())

    # Control

    @command_form(6, nests=True)
    def conditional(self, place):
        inner = place.inner()
        parts = ("if(", self.command(inner), ") ", self.block(inner, 2))
        if self.chance(0.5):
            parts += ("\nif not ", self.block(inner, 2))
        return "{", *parts, "}"

    @command_form(5, nests=True)
    def logic(self, place):
        inner = place.inner()
        return (self.pick("", "", "! "), self.block(inner, 1), self.pick(" && ", " || "),
                self.block(inner, 1))

    @command_form(4, nests=True)
    def for_loop(self, place):
        items = self.pick("p q", "1 2 3", "$x(1-2)", "$*(1-2)", "", "?.?", "`{seq 2}")
        return f"for({self.pick('i', *VARIABLES)} in {items}) ", self.block(place.inner(), 2)

    @command_form(2, nests=True)
    def while_loop(self, place):
        left = self.fresh("left")
        return (f"{{{left}=(1 2); while(! ~ $#{left} 0){{{left}=${left}(2-); ",
                self.commands(place.inner(), 2), "}}")

    @command_form(0.5)
    def long_loop(self, _):
        """It outlasts the time that a stage may take before it must fork."""
        return "{digits=(0 1 2 3 4 5 6 7 8 9); for(j in 1 2 3 4 5) for(k in $digits) " \
               "for(l in $digits) for(m in $digits) if(~ $j$k$l$m *777) n=$j$k}"

    @command_form(4, nests=True)
    def switch(self, place):
        cases = [text(["case ", self.patterns(), "\n", self.commands(place.inner(), 2), "\n"])
                 for _ in range(self.random.randint(1, 3))]
        return "switch(", self.word(place.inner()), "){\n", *cases, "}"

    @command_form(5, nests=True)
    def redirection(self, place):
        if place.files and self.chance(0.6):
            file = self.pick(*place.files)
            others = tuple(name for name in place.files if name != file)
            return self.block(place.inner(files=others)), self.pick(" >", " >>", " >[2]"), file
        if self.chance(0.4):
            return self.block(place.inner(merged=True)), " >[2=1]"
        return self.block(place.inner()), self.pick(" <p.c", " >/dev/null", " >[2]/dev/null")

    # Code that is read at run time

    @command_form(3, nests=True)
    def eval(self, place):
        return "eval ", quoted(self.commands(place.inner()))

    @command_form(2, nests=True)
    def dot(self, place):
        file = self.fresh("$home/lib")
        return "{/bin/echo ", quoted(self.commands(place.inner())), f" >{file}; . {file} p $x}}"

    @command_form(3, nests=True)
    def child_rc(self, place):
        # A plan9port that redefines an imported function exports the old body as well.
        if place.imported and self.dialect < Dialect.RCC:
            return None
        # Its messages go where their prefix, which is a departure, can be masked.
        told = " >>[2]" + self.fresh("$home/told")
        inner = place.inner(subshell=True, imported=True, merged=True)
        script = self.commands(inner)
        if self.chance(0.25):
            # Reading its id makes it fork, along with each rc around it.
            script = series("; ", [script, self.pick("~ $pid [1-9]*", "n=$#pid", "kill -0 $pid"),
                                   self.command(inner)])
        if self.dialect == Dialect.RCC and self.chance(0.3):
            script = text([self.pick("", "exec "), "rc -c ", quoted(script),
                           self.pick("", " >[2]/dev/null", " >[1=2]", " <$home/p.c", " >[3=]")])
        child = (self.pick("rc -c ", "rc -c ", "rc -e -c "), quoted(script), self.pick("", " p q"))
        if self.chance(0.25):
            # The writer may or may not find that the child has gone.
            return "{{echo p $x; n=1} | ", *child, told, "; status=''} >[2]/dev/null"
        return *child, told

    def here_document(self, _):
        marker = self.pick("END", "'END'")
        return command(self.pick("cat", "tr p P", "wc -w"), f" <<{marker}\n$x^p $$ $1\nq $y\nEND")

    # Subshells

    @command_form(5, nests=True)
    def subshell(self, place):
        return "@", self.block(place.inner(subshell=True))

    @command_form(3, nests=True)
    def background(self, place):
        # A program that mentions apid has every job fork at once.
        wait = self.pick("wait", "wait", "wait", "wait $apid")
        if self.dialect == Dialect.RCC and wait != "wait":
            wait = self.pick(wait, "wait $(ap^id)", "wait $(ap^id)")
        return "{", self.block(place.inner(subshell=True)), f" & {wait}}}"

    def producer(self, place):
        """Gives a stage, and the filters that may read it."""
        if self.chance(0.3):
            return (self.pick("echo $x $y", "cat p.c", "seq 3", "env echo p"),
                    STREAMING_FILTERS + WAITING_FILTERS)
        # A redirected last command would close the pipe before the stage is over.
        last = self.pick("n=$status", "n=$status", "echo $status", "exit", "sh -c 'exit 2'")
        stage = text(["{", self.commands(place.inner(subshell=True)), f"; {last}}}"])
        if self.chance(0.2):
            # Without the outer braces, plan9port exports this as covering the whole pipeline.
            stage = text(["{{", self.commands(place.inner(subshell=True, merged=True)),
                          f"; {last}}} >[2=1]}}"])
        elif place.merged:
            return stage, WAITING_FILTERS
        return stage, STREAMING_FILTERS + WAITING_FILTERS

    @command_form(10, nests=True)
    def pipeline(self, place):
        stage, filters = self.producer(place)
        stages = [self.pick(*filters) for _ in range(self.pick(1, 1, 1, 2, 3))]
        if len(stages) > 1 and self.chance(0.3):
            reader = self.pick(*WAITING_FILTERS)
            stages[-2] = self.pick(f"exec {reader}", f"{{{reader}; exit}}", f"{{{reader}; exit 3}}")
        if self.chance(0.35):
            reader = self.pick(stages.pop(), f"{self.name()}=`{{cat}}")
            stages.append(text([f"{{{reader}; ", self.commands(place.inner(), 2), "}"]))
        return stage, *(part for reader in stages for part in (" | ", reader))

    @command_form(0.7, nests=True)
    def error_pipeline(self, place):
        return ("{", self.commands(place.inner(subshell=True)), "; n=1} |[2] ",
                self.pick(*WAITING_FILTERS))

    @command_form(1.5, nests=True)
    def substitution(self, place):
        stage, filters = self.producer(place)
        readers = [name for name in filters if name.split()[0] in ("cat", "sed", "sort", "tac")]
        use = (self.pick(*readers), " <{", stage, "}")
        # Afterwards, plan9port undoes the wrong redirection.
        return use if self.dialect >= Dialect.RCC else ("@{", *use, "}")

    @command_form(1, nests=True)
    def big_output(self, place):
        """More than a pipe holds."""
        source = self.pick("seq 15000", "env seq 15000", "seq 15000 | cat")
        inner = place.inner(subshell=True)
        parts = [self.command(inner), source, self.command(inner), "n=1"]
        stage = series("; ", parts[self.pick(0, 1):])
        return self.pick(("{", stage, "} | cksum"), ("{", stage, "} | cat | wc -c"),
                         ("ifs=' \n' big=`{", stage, "} {n=$#big}"))

    @command_form(0.7)
    def early_reader(self, _):
        endless = self.pick("yes", "seq 1000000000", "while(/bin/echo p){}")
        return f"{{{{{endless}}} | {self.pick('sed 2q', 'head -n 1')}; status=''}} >[2]/dev/null"

    # Departures from plan9port

    @command_form(2, nests=True, dialect=Dialect.RCC)
    def exit_handler(self, place):
        return "fn sigexit {", self.commands(Place(place.depth - 1, 0, (), merged=True), 2), "}"

    @command_form(2, dialect=Dialect.RCC)
    def nested_here_document(self, place):
        return "{", *self.here_document(place).parts, "\n}"

    @command_form(2, dialect=Dialect.RCC)
    def departure(self, _):
        return self.pick("missing-program", "exec missing-program", "whatis f0 x",
                         "echo p >/dev/stdout", "cat /dev/stdin <p.c", "eval 'if('")


def generate(seed, dialect):
    return Generator(seed, dialect).program()
