"""rcsh --remote and rcsh --serve, through pipes."""
import os
import pathlib
import signal
import struct
import subprocess
import sys
import unittest

from shells import ShellsTest
from window import PATIENCE, RCSH

DELAY = pathlib.Path(__file__).resolve().with_name("delay.py")
SERVE = f"{RCSH} --serve"
GREETING = b"\x16rcsh protocol 1\n"


def message(kind, *fields):
    """As docs/protocol.md has it."""
    body = b"".join(struct.pack(">Q", field) if isinstance(field, int)
                    else struct.pack(">I", len(field)) + field for field in fields)
    return kind + struct.pack(">I", len(body)) + body


START = message(b"S", b"dumb", b"", 1, 24, 80)


class RemoteTest(ShellsTest):
    def start_far(self, link="", settings="", **options):
        """The far side has a home of its own."""
        self.write("far/.rcshrc", f"prompt=('far% ' '> '); echo $pid >pid; {settings}\n")
        self.start("--remote", f"cd far; HOME=$PWD exec {link} {SERVE}", prompt="far%", **options)

    def enter(self, command, *output, prompt="far%"):
        super().enter(command, *output, prompt=prompt)


class SlowLink(RemoteTest):
    def setUp(self):
        super().setUp()
        self.gate = self.home / "gate"
        self.addCleanup(self.gate.unlink, missing_ok=True)
        self.write("far/distant", "")
        self.start_far(f"{sys.executable} {DELAY} 0.2 {self.gate}")

    def test_typing_never_waits(self):
        self.enter("echo earlier", "earlier")
        self.gate.touch()
        self.keys("Up", "C-w", "dis")
        self.expect("far% echo dis")
        self.keys("Tab", "morx", "BSpace", "e")
        self.expect("far% echo dismore")
        self.keys("Enter", "echo next")
        self.gate.unlink()
        self.expect("far% echo distant more", "distant more", "far% echo next")

    def test_keys_that_cross_a_prompt(self):
        line = "echo " + "abcdefghij" * 4
        self.keys("stty -echo", "Enter")
        for key in line:
            self.keys(key)
        self.keys("Enter")
        self.expect(f"far% {line}", line[5:], "far%")

    def test_ctrl_c_right_behind_its_command(self):
        self.gate.touch()
        self.keys("sleep 100", "Enter")
        self.expect("far% sleep 100", cursor=(0, 1))
        self.wait("raw modes", lambda: "-isig" in self.stty("-a"))
        self.keys("C-c")
        self.gate.unlink()
        self.expect("^C", "far%")

    def test_flood(self):
        self.keys("yes", "Enter")
        self.expect("y", "y")
        self.keys("C-c")
        self.expect("far%")

    def test_link_that_hangs(self):
        self.keys("../full raw", "Enter")
        self.expect_display(True)
        self.gate.touch()
        self.switch()
        self.expect_display(False)
        self.order("j", "1*  remote:  (not answering)")
        self.order("k", "shell 1 is not answering, so its link was cut")
        self.expect_dead("far/pid")


class Everyday(RemoteTest):
    """The editor's features, where the shell is in another process."""

    def test_prompts_and_errors(self):
        self.start_far()
        self.keys("fn prompt {", "Enter")
        self.expect(">")
        self.keys("echo -n $status'far% ' }", "Enter")
        self.expect("far%")
        self.keys("false", "Enter")
        self.expect("1far%")
        self.keys("{ echo dropped", "Enter")
        self.expect(">")
        self.keys("C-c")
        self.expect("> ^C", "1far%")
        self.keys("echo a^()", "Enter")
        self.expect_match(r"rcsh\): null list in concatenation\nerrorfar% *")

    def test_completion(self):
        self.write("far/Long Name", "")
        self.start_far(settings="fn complete_mk { echo all; echo alone; echo oops >[1=2] };"
                       "fn complete_slow { >started; sleep 100 }")
        self.keys("ls 'Long N'", "Left", "Tab", "@")
        self.expect("far% ls 'Long Name' @")
        self.keys("C-u", "mk al", "Tab")
        self.expect("far% mk al", "oops", "all    alone", "far% mk al")
        self.keys("C-u", "slow ", "Tab")
        self.expect_file("far/started")
        self.keys("C-c")
        self.expect("far%")
        self.enter("echo alive", "alive")

    def test_history(self):
        self.write(".local/state/rcsh/history", "echo old word\nls\n")
        self.start_far()
        self.keys("ec")
        self.expect("far% echo old word", cursor=(7, 0))
        self.keys("Up", "Enter")
        self.expect("old word", "far%")
        self.keys("echo é", "M-.", "Enter")
        self.expect("éword", "far%")
        self.enter("history=/dev/null")
        self.enter("echo secret", "secret")
        self.assertEqual(self.history.read_text().splitlines()[2:],
                         ["echo old word", "echo éword", "history=/dev/null"])
        self.assertFalse((self.home / "far/.local").exists())

    def test_text_editor(self):
        self.start_far(settings="EDITOR='sed -i s/draft/revised/'")
        self.keys("echo draft", "C-v")
        self.expect("far% echo revised")
        self.keys("C-u", "{ echo draft", "Enter")
        self.expect(">")
        self.keys("}", "C-v")
        self.expect("far% { echo revised", "}")
        self.keys("Enter")
        self.expect("revised", "far%")

    def test_handler_keeps_the_line(self):
        self.start_far(settings="fn sigterm { echo handled }")
        self.keys("echo draft")
        self.expect("far% echo draft")
        os.kill(int(self.pids("far/pid")[0]), signal.SIGTERM)
        self.expect("handled", "far% echo draft", whole=True)
        self.keys("Enter")
        self.expect("draft", "far%")
        self.keys("exit 7", "Enter")
        self.expect("ended 7, same modes")


class Failures(RemoteTest):
    def fails(self, command, *rows):
        self.start("--remote", command, columns=120, prompt="ended 1, same modes")
        self.expect(*rows, "ended 1, same modes")

    def test_noise_before_the_greeting(self):
        self.start("--remote", f"echo warning >&2; printf 'Welcome\\n\\026rc'; exec {SERVE}")
        self.expect("warning", "Welcome", "rc", "%", whole=True)

    def test_no_rcsh(self):
        self.fails("missing --serve", "sh: 1: missing: not found", "rcsh: the shell did not "
                   "start: a program was not found, perhaps rcsh on the far side")
        self.fails("echo hello; exit 3", "hello", "rcsh: the shell did not start: no rcsh "
                   "answered, and its command has ended with status 3")
        self.fails("cat /dev/zero",
                   "rcsh: the shell has failed: no greeting from rcsh in the first 64 KiB")

    def test_bad_streams(self):
        for stream, fault in [
                (GREETING.replace(b"1", b"2"),
                 "the other rcsh speaks version 2 of the protocol, and this one version 1"),
                (GREETING.replace(b"\n", b"\r\n"), "the link changes newlines, as a terminal does"),
                (GREETING + b"?", "bad message: no kind has the code 63"),
                (GREETING + b"o\xff\xff\xff\xff", "bad message: 4294967295 is more than 67108864"),
                (GREETING + message(b"g"), "bad message: it ends inside a field"),
                (GREETING + message(b"g", 0, 0), "bad message: it goes on after its last field")]:
            (self.home / "stream").write_bytes(stream)
            self.fails("cat stream; cat >/dev/null", f"rcsh: the shell has failed: {fault}")

    def test_far_end_cannot_type(self):
        prompt = message(b"p", 0, b"far% ", b"", 0, 0, b"", 99, b"\as\nc\n>typed\n")
        (self.home / "stream").write_bytes(GREETING + prompt)
        self.start("--remote", "cat stream; cat >/dev/null", prompt="far%")
        self.keys("mine")
        self.expect("far% mine", whole=True)

    def test_lost_link(self):
        self.start_far("sh -c 'echo $$ >relay; exec \"$@\"' sh", columns=100)
        self.new_shell()
        self.switch()
        self.connect(1, "far%")
        self.keys("draft")
        self.expect("far% draft")
        os.kill(int(self.pids("far/relay")[0]), signal.SIGKILL)
        self.expect("far% draft",
                    "shell 1 has lost its link: its command was ended by a signal (Killed)",
                    "switch (? for help)", "-->")
        self.expect_dead("far/pid")
        self.connect(2)
        self.enter("echo alive", "alive", prompt="%")

    def test_giving_up_on_a_link(self):
        self.start("--remote", "echo connecting >&2; exec sleep 100", prompt="connecting",
                   columns=120)
        self.expect("connecting", "rcsh: no answer yet; Ctrl-C gives up")
        self.keys("C-c")
        self.expect("rcsh: the shell did not start: no rcsh answered, and its command was ended "
                    "by a signal (Interrupt)", "ended 1, same modes")

    def test_serving_a_terminal(self):
        self.start("--serve", columns=100, prompt="ended 1, same modes")
        self.expect("rcsh --serve: this talks to another rcsh, not to a terminal; see rcsh "
                    "--remote", "ended 1, same modes")


class NoTerminal(ShellsTest):
    def rcsh(self, *arguments, given=b"", output=subprocess.PIPE):
        done = subprocess.run([RCSH, *arguments], input=given, stdout=output,
                              stderr=subprocess.PIPE, cwd=self.home,
                              env={"HOME": self.home, "PATH": "/usr/bin:/bin"}, timeout=PATIENCE)
        return done.returncode, done.stdout, done.stderr

    def test_commands_from_a_pipe(self):
        self.assertEqual(
            self.rcsh("--remote", SERVE, given=b"{ cat\necho one }\ntest -t 0 && echo two\nexit 4"),
            (4, b"one\ntwo\n", b"% \t% % "))

    def test_input_ends_however_often_it_is_read(self):
        self.assertEqual(self.rcsh("--remote", SERVE, given=b"for(i in `{seq 200}) cat; echo all"),
                         (0, b"all\n", b"% % "))

    def test_output_that_cannot_be_written(self):
        reader, writer = os.pipe()
        os.close(reader)
        for file, command, reason in [(writer, b"yes", b"Broken pipe"),
                                      ("/dev/full", b"echo a", b"No space left on device")]:
            with open(file, "wb") as output:
                self.assertEqual(
                    self.rcsh("--remote", SERVE, given=command, output=output),
                    (1, None, b"% rcsh: the shell has failed: can't write its output: "
                     + reason + b"\n"))

    def test_bad_requests(self):
        for stream, fault in [
                (b"ls\n", b"the input does not start with rcsh's greeting"),
                (GREETING + START[:-1], b"the input ends inside a message"),
                (GREETING + message(b"J"), b"bad message: the first must be Start"),
                (GREETING + START + START, b"bad message: a second Start"),
                (GREETING + START + message(b"X", 4), b"bad message: 4 is more than 3")]:
            self.assertEqual(self.rcsh("--serve", given=stream),
                             (1, GREETING, b"rcsh --serve: " + fault + b"\n"))
        self.assertEqual(self.rcsh("--serve"), (0, GREETING, b""))

    def test_usage(self):
        for arguments, mistake in [
                (["--remote"], b"--remote needs a command"),
                (["--remote", "ssh", "host"], b"--remote takes one command, so quote it whole"),
                (["--serve", "file"], b"--serve takes no command or file")]:
            code, _, errors = self.rcsh(*arguments)
            self.assertEqual((code, errors.splitlines()[0]), (2, mistake))


unittest.main()
