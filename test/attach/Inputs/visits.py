"""Visits a build of program.rc. Usage: visits.py RCSH COMMAND..."""
import contextlib
import os
import pathlib
import signal
import socket
import subprocess
import sys
import tempfile
import time
import unittest

RCSH = sys.argv[1]
PROGRAM = sys.argv[2:]
SOURCE = pathlib.Path(__file__).with_name("program.rc").read_text().splitlines()
PATIENCE = 60
NOBODY = 65534
PIPE = subprocess.PIPE


def line_of(start):
    return next(number for number, line in enumerate(SOURCE, 1) if line.startswith(start))


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def is_running(pid):
    try:
        return pathlib.Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@contextlib.contextmanager
def as_nobody():
    os.seteuid(NOBODY)
    try:
        yield
    finally:
        os.seteuid(0)


class Visits(unittest.TestCase):
    def spawn(self, *command, **options):
        process = self.enterContext(subprocess.Popen(
            command, stdin=PIPE, stdout=PIPE, stderr=subprocess.STDOUT, text=True, **options))
        self.addCleanup(process.kill)
        return process

    def start(self, *arguments):
        self.folder = os.path.realpath(self.enterContext(tempfile.TemporaryDirectory()))
        self.program = self.spawn(*PROGRAM, *arguments, cwd=self.folder)
        self.pid = str(self.program.pid)
        self.assertEqual(self.program.stdout.readline(), "ready\n")

    def attach(self, *arguments, text=""):
        done = subprocess.run([RCSH, "--attach", self.pid, *arguments], input=text, text=True,
                              capture_output=True, timeout=PATIENCE)
        return done.stdout, done.stderr, done.returncode

    def visit(self, command, output="", errors="", code=0):
        self.assertEqual(self.attach("-c", command), (output, errors, code))

    def finish(self, output="old step\none 1\n", code=0):
        self.assertEqual(self.program.communicate("\n", PATIENCE)[0], output)
        self.assertEqual(self.program.returncode, code)

    def socket(self):
        return self.enterContext(socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET))

    def test_loop_with_no_process(self):
        self.start("spin")
        self.visit("echo $go $pid; whatis step", f"yes {self.pid}\nfn step {{echo old step}}\n")
        self.visit("fn step { echo new step }; word=(a 'b c' ''); gone=()")
        self.visit("fn count { go=no }")
        self.finish("new step\na b c  0\n")

    def test_in_the_midst_of_a_command(self):
        for scene in ["program", "read", "job", "rfork", "backquote", "stage"]:
            with self.subTest(scene):
                self.start(scene)
                self.visit("echo $word; word=two; fn step { cat <<E }\n$word\nE\n", "one\n")
                self.visit("word=$word^s; step", "twos\n")
                self.finish(("inner\n" if scene == "backquote" else "") + "twos\ntwos 1\n")

    def test_where(self):
        for scene in ["sleep", "awk"]:
            with self.subTest(scene):
                self.start(scene)
                wanted = (f"at program.rc:{line_of('fn deep')}\n\tin function deep, called at "
                          f"program.rc:{line_of(chr(9) + 'deep ' + scene)}\n")
                eventually(lambda: self.attach("-c", "where")[0].replace(
                    f"{os.path.dirname(__file__)}/", "") == wanted)
                self.visit("awk 'BEGIN { print 6 * 7 }'", "42\n")
        self.start("empty")
        self.visit("where | grep -c program.rc:", "1\n")

    def test_compiled_code_assumes_nothing(self):
        self.start("pure")
        self.visit("word=(a b)")
        self.finish("a! b!\nold step\na b 1\n")

    def test_program_is_untouched(self):
        self.start("state")
        self.visit("false", code=1)
        self.visit("echo a^()", errors="rc (attached): null list in concatenation\n", code=1)
        self.visit("no-such", errors="no-such: No such file or directory\n", code=1)
        self.assertIn("syntax error", self.attach("-c", "if(")[1])
        self.visit("if(true) cd /; flag e +; flag x +")
        self.visit("for(word in lost) gone=() exit 3", code=3)
        self.visit("{ echo hidden; exit } >/dev/null")
        self.visit("word=kept; exec /bin/echo replaced", "replaced\n")
        self.visit("word=lost; sh -c 'kill -9 $PPID'", code=1, errors=(
            f"rcsh: process {self.pid}: the command was killed, and has changed nothing\n"))
        self.finish(f"7\nstill not\n{self.folder}\nold step\nkept 1\n")

    def test_commands_from_input(self):
        self.start("program")
        self.assertEqual(self.attach("-c", "tr a-z A-Z", text="in\n"), ("IN\n", "", 0))
        script = "if(false)\n\techo\nif not echo $status\nfn step {\necho new\n}\nexit 4\nword=\n"
        self.assertEqual(self.attach(text=script), ("1\n", "", 4))
        self.finish("new\none 1\n")

    def test_visitor_has_its_own_folder(self):
        self.start("state")
        script = "mkdir sub\ncd sub\npwd\nrmdir ../sub\n>stray\npwd\ncd /\n"
        self.assertEqual(self.attach(text=script), (
            f"{self.folder}/sub\n{self.folder}\n",
            f"Can't cd {self.folder}/sub (deleted): No such file or directory\n"
            "rc (attached): nothing has run, and you are back in the program's folder\n", 0))
        self.assertEqual(os.listdir(self.folder), [])
        self.finish(f"7\nstill not\n{self.folder}\nold step\none 1\n")

    def test_visitor_leaves_halfway(self):
        self.start("program")
        visitor = self.spawn(RCSH, "--attach", self.pid, "-c",
                             "word=lost; sh -c 'trap \"\" INT HUP TERM; echo $$; exec sleep 1000'")
        sleeper = int(visitor.stdout.readline())
        visitor.kill()
        eventually(lambda: not is_running(sleeper))
        self.finish()

    def test_job_holds_nothing_up(self):
        self.start("program")
        visitor = self.spawn(RCSH, "--attach", self.pid, "-c", "{ head -n 1; echo over } &")
        self.assertEqual(visitor.wait(PATIENCE), 0)
        self.finish()
        self.assertEqual(visitor.communicate("late\n", PATIENCE)[0], "late\nover\n")

    def test_visitors_take_turns(self):
        self.start("spin")
        for visitor in [self.spawn(RCSH, "--attach", self.pid, "-c", "gone=($gone x)")
                        for _ in range(5)]:
            self.assertEqual(visitor.wait(PATIENCE), 0)
        self.visit("go=no")
        self.finish("old step\none 6\n")

    def test_program_ends_meanwhile(self):
        self.start("trap")
        visitor = self.spawn(RCSH, "--attach", self.pid, "-c", "word=lost; echo in; sleep 1000")
        self.assertEqual(visitor.stdout.readline(), "in\n")
        self.program.terminate()
        self.assertEqual(visitor.stdout.read(), f"rcsh: process {self.pid}: it has ended\n")
        self.finish("cleaned one\n", -signal.SIGTERM)
        self.assertNotIn(f"@rcc-attach/{self.pid}\n", pathlib.Path("/proc/net/unix").read_text())
        self.assertEqual(os.listdir(self.folder), [])
        self.visit("", errors=f"rcsh: process {self.pid}: there is no such process\n", code=1)

    def test_children_have_no_socket(self):
        output = self.spawn(*PROGRAM, "children").communicate(timeout=PATIENCE)[0]
        self.assertEqual(output, "0\n0\n0\nold step\none 1\n")

    def test_exec_of_rc(self):
        self.start("exec", RCSH)
        self.visit("echo $word; word=visited", "again\n")
        self.finish("visited\n")

    def request(self, link, message):
        link.settimeout(PATIENCE)
        socket.send_fds(link, [message], [0, 1, 2])
        self.program.send_signal(signal.SIGURG)

    def test_bad_request(self):
        self.start("spin")
        link = self.socket()
        link.connect(f"\0rcc-attach/{self.pid}")
        self.request(link, b"rcc-attach 2\0")
        link.recv(1000)
        self.assertIn(b"does not understand", link.recv(1000))
        self.visit("go=no")
        self.finish()

    @unittest.skipIf(os.geteuid() != 0, "needs a second user")
    def test_program_checks_the_visitor(self):
        self.start("spin")
        request = b"rcc-attach 1\0r\0\0000\0\0gone=($gone x)\0"
        for is_stranger in [True, False]:
            link = self.socket()
            with as_nobody() if is_stranger else contextlib.nullcontext():
                link.connect(f"\0rcc-attach/{self.pid}")
            self.request(link, request)
            if is_stranger:
                self.assertRaises(ConnectionResetError, link.recv, 1000)
            else:
                self.assertEqual([link.recv(1000)[13:14] for _ in range(2)], [b"a", b"d"])
        self.visit("go=no")
        self.finish("old step\none 2\n")

    def test_visitor_checks_the_program(self):
        cases = [(contextlib.nullcontext, "another process has taken its socket")]
        cases += [(as_nobody, "it belongs to another user")] * (os.geteuid() == 0)
        for user, reason in cases:
            self.pid = str(self.spawn("cat").pid)
            link = self.socket()
            link.bind(f"\0rcc-attach/{self.pid}")
            with user():
                link.listen()
            self.visit("echo secret", errors=f"rcsh: process {self.pid}: {reason}\n", code=1)
            self.assertEqual(self.enterContext(link.accept()[0]).recv(1000), b"")


unittest.main(argv=sys.argv[:1])
