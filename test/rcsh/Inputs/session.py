"""Prompts, start-up files, errors, signals and the terminal's modes."""
import os
import signal
import unittest

from window import RCSH, WindowTest


class Prompts(WindowTest):
    def test_second_prompt(self):
        self.write(".rcshrc", "prompt=('1> ' '2> ')\n")
        self.start(prompt="1>")
        for line, prompt in [("if(true)", "2>"), ("cat <<E", "2>"), ("text", "2>")]:
            self.keys(line, "Enter")
            self.wait(line, lambda: self.screen()[0][-2:] in (
                [f"1> {line}", prompt], [f"2> {line}", prompt]))
        self.keys("E", "Enter")
        self.expect("1> if(true)", "2> cat <<E", "2> text", "2> E", "text", "1>", whole=True)

    def test_function(self):
        self.write(".rcshrc", "fn prompt { s=$status; n=($n x); if(true) /bin/echo $#n:$s'> ' }\n")
        self.start(prompt="1:>")
        for command, *rows in [("sh -c 'exit 3'", "2:3>"), ("echo $status", "3", "3:>"),
                               ("if(false) echo no", "4:1>"), ("if not echo yes", "yes", "5:>"),
                               ("fn prompt { prompt=set }", "set")]:
            self.keys(command, "Enter")
            self.expect(*rows)

    def test_broken_function(self):
        self.start()
        self.enter("fn prompt { echo a^() }", "rc (rcsh): null list in concatenation")
        self.keys("fn prompt { echo looping >[1=2]; while() {} }", "Enter")
        self.expect("looping")
        self.keys("C-c")
        self.expect("^C", "%")

    def test_typed_mistakes_have_no_file(self):
        self.write(".rcshrc", "fn f { x=1 }\nfn prompt {\n\techo '% '\n}\n")
        self.start()
        for command in ["echo a^()", "f; echo a^()", "echo `{f}^a", ". ./.rcshrc; echo a^()"]:
            self.enter(command, "rc (rcsh): null list in concatenation")
        self.enter("echo )", "rc (rcsh): syntax error: unexpected ')'")

    def test_startup_files(self):
        self.write("lib/profile", "echo profile; echo a^()\n")
        self.write(".rcshrc", "echo rcshrc\n")
        self.write(".rcrc", "echo rcrc\n")
        self.start()
        self.expect("rcshrc", "%", whole=True)
        self.start("-l", columns=200)
        self.expect("profile", f"rc ({self.home}/lib/profile:1): null list in concatenation",
                    "rcshrc", "%", whole=True)

    def test_login_name(self):
        self.write("lib/profile", "echo profile\n")
        self.start(name="-rcsh")
        self.expect("profile", "%", whole=True)

    def test_plain_terminals(self):
        self.write(".rcshrc", "prompt=('\033[31m% ' '')\n")
        self.write("off", "edit off\n")
        for variables in [{"TERM": "dumb"}, {"termprog": "win"}, {"EDITRC": "off"}]:
            self.start(**variables)
            self.keys("a", "Left")
            self.wait("no editing", lambda: self.screen("-e")[0] == ["% a^[[D"])
            self.keys("C-c")
            self.expect("% a^[[D^C", "%")
            self.enter("echo alive", "alive")


class Recovery(WindowTest):
    def setUp(self):
        super().setUp()
        self.write(".rcshrc", "echo $pid >pid; x=kept; fn f { echo fn }\n")
        self.start()

    def test_errors(self):
        for command, message in [("x=lost >file { echo a^() }", "null list in concatenation"),
                                 ("{ echo )", "syntax error: unexpected ')'")]:
            self.enter(command, "rc (rcsh): " + message)
            self.enter("echo $x `{f}", "kept fn")

    @unittest.skipIf(os.environ.get("SANITIZED"), "AddressSanitizer unwinds this very slowly")
    def test_endless_recursion(self):
        self.enter("fn r { r }; x=lost r >file",
                   "rc (rcsh): call depth exceeds the limit of 250000")
        self.enter("echo $x `{f}", "kept fn")

    def test_interrupts(self):
        self.write("slow", "#!/bin/sh\necho go >&2; exec sleep 100\n", 0o755)
        self.enter("fn spin { echo go >[1=2]; while() {} }")
        for command in ["spin", "y=`{spin}", "while() ./slow", "./slow | cat", "yes | spin"]:
            self.keys(f"x=lost >file {{ {command}; y=on }}", "Enter")
            self.expect("go")
            self.keys("C-c")
            self.expect("^C", "%")
            self.enter("echo $x $#y `{f}", "kept 0 fn")

    def test_tool_that_reads_the_terminal(self):
        for key, *rows in [("C-d", "after", "%"), ("C-c", "^C", "%")]:
            self.keys("C-l", "echo go; cat; echo after", "Enter")
            self.expect("go")
            self.keys("typed", "Enter")
            self.expect("typed", "typed")
            self.keys(key)
            self.expect("typed", *rows)

    def test_dropping_a_command(self):
        self.enter("false")
        self.keys("x=lost")
        self.expect("% x=lost")
        self.keys("C-c")
        self.expect("% x=lost^C", "%")
        for key in ["C-c", "C-d"]:
            self.keys("C-l", "{ x=lost", "Enter")
            self.expect("% { x=lost", cursor=(8, 1))
            self.keys(key)
            self.expect("%")
        self.enter("echo $x $status", "kept 1")

    def test_handler_keeps_the_line(self):
        self.enter("fn sigterm { echo handled }")
        self.keys("echo draft", "Left")
        self.expect("% echo draft", cursor=(11, 1))
        self.signal(signal.SIGTERM)
        self.expect("% echo draft", "handled", "% echo draft", cursor=(11, 3))

    def test_modes_of_programs(self):
        self.enter("stty -a | grep -ow -e -echo -e -icanon")
        self.enter("stty -echoctl; a=`{stty -g}")
        self.enter("stty raw")
        self.enter("stty -echo")
        self.enter("@{ cd /; ~ `{stty -g} $a } && echo same", "same")

    def test_new_process_group(self):
        self.enter("rfork s")
        self.enter("echo alive", "alive")


class WaysOut(WindowTest):
    def test_commands(self):
        for command, code in [("exit 3", 3), ("exec sh -c 'exit 4'", 4), ("exec /missing", 1)]:
            self.start()
            self.keys(command, "Enter")
            self.expect(f"ended {code}, same modes")

    def test_signals(self):
        self.write(".rcshrc", "echo $pid >pid\n")
        for number in [signal.SIGTERM, signal.SIGHUP, signal.SIGUSR1]:
            self.start()
            self.signal(number)
            self.expect(f"ended {128 + number}, same modes")
            # A paste would be bracketed still if rcsh had left that mode on.
            self.paste("pasted")
            self.expect("pasted")

    def test_hangup(self):
        self.write(".rcshrc", "fn sigexit { echo >$home/cleaned }\n")
        self.start()
        self.tmux("respawn-pane", "-k", "-t", self.pane, "cat")
        self.wait("sigexit", (self.home / "cleaned").exists)

    def test_not_interactive(self):
        self.start("-c", f"echo ready; {RCSH} -I", prompt="ready")
        self.keys("echo a", "Enter", "C-d")
        self.expect("ready", "echo a", "a", "ended 0, same modes", whole=True)


unittest.main()
