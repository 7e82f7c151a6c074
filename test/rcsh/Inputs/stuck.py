"""The offer to kill a command that outlives Ctrl-C."""
import os
import pathlib
import signal
import unittest

from shells import ShellsTest, is_running
from window import RCSH

OFFER = "rcsh: the command is still running. Kill it? [y/n]"


class Stuck(ShellsTest):
    def setUp(self):
        super().setUp()
        self.write(".rcshrc", "echo $pid >pid; x=kept\n")
        self.start()

    def interrupt(self, times):
        """Two signals that are pending together would count as one."""
        status = pathlib.Path("/proc", self.pids("pid")[0], "status")
        for count in range(1, times + 1):
            before = "".join(self.screen()[0]).count("^C")
            self.keys("C-c")
            self.wait(f"Ctrl-C {count}", lambda: "".join(self.screen()[0]).count("^C") > before)
            self.wait("its delivery", lambda: "ShdPnd:\t0000000000000000" in status.read_text())

    def confirm(self):
        self.expect(OFFER)
        self.keys("y")
        self.expect("%")
        self.enter("echo $x", "kept")

    def test_kinds_of_command(self):
        for command in ["./stubborn pids", "x=lost { ./stubborn pids; echo more }",
                        "x=`{./stubborn pids >[1=2]}", "timeout 100 ./stubborn pids",
                        "while() ./stubborn pids"]:
            self.keys("C-l")
            self.launch(command)
            self.interrupt(3)
            self.confirm()
            self.expect_dead("pids")

    def test_refusal(self):
        self.launch("sh -c 'trap \"\" INT; echo go; read x; echo got $x'")
        self.interrupt(3)
        self.expect("^C^C^C", OFFER)
        self.keys("C-c", "n")
        self.expect(OFFER + " n")
        self.keys("line", "Enter")
        self.expect("got line", "", "%")

    def test_signal_during_the_question(self):
        self.launch("./stubborn pids")
        for pid in self.pids("pids"):
            self.addCleanup(os.kill, int(pid), signal.SIGKILL)
        self.interrupt(3)
        self.expect(OFFER)
        self.signal(signal.SIGTERM)
        self.expect("ended 143, same modes")

    def test_earlier_jobs_live_on(self):
        self.enter("sleep 100 & echo $apid >job")
        job = int(self.pids("job")[0])
        self.addCleanup(os.kill, job, signal.SIGKILL)
        self.launch("./stubborn pids")
        self.interrupt(3)
        self.confirm()
        self.assertTrue(is_running(job))

    def test_handler(self):
        self.enter("fn sigint {}")
        for command in ["echo go; while() {}", "while() ./stubborn pids",
                        "y=`{echo go >[1=2]; while() ./stubborn pids}"]:
            self.keys("C-l")
            self.launch(command)
            self.interrupt(3)
            self.confirm()

    def test_program_that_reads_keys(self):
        self.keys("./full -icanon", "Enter")
        self.expect("drawn", whole=True)
        self.interrupt(6)
        self.expect("^C" * 6, OFFER)
        self.confirm()
        self.expect_display(False)

    def test_inner_shell_asks_alone(self):
        self.enter(RCSH + " -i")
        self.launch("./stubborn pids")
        self.interrupt(3)
        self.confirm()
        self.assertEqual("".join(self.screen()[0]).count("Kill it?"), 1)
        self.keys("C-d")
        self.expect("%", "", "%")

    def test_started_shell(self):
        self.new_shell()
        self.launch("./stubborn pids")
        self.interrupt(3)
        self.confirm()
        self.expect_dead("pids")

    def test_program_that_suspends_itself(self):
        """As nvim does on Ctrl-Z."""
        self.write("pause", "#!/bin/sh\ntrap 'echo on; exit' CONT\nkill -TSTP 0\n"
                   "while :; do sleep 0.02; done\n", 0o755)
        self.enter("./pause", "on")
        self.new_shell()
        self.enter("./pause", "on")

    def test_text_editor(self):
        self.enter("EDITOR='./stubborn pids'")
        self.keys("C-v")
        self.expect("go")
        self.interrupt(3)
        self.confirm()

    def test_completion_function_of_a_started_shell(self):
        self.new_shell()
        self.enter("fn complete_x { exec ./stubborn pids >/dev/tty }")
        self.keys("x ", "Tab")
        self.expect("go", "% x")
        self.keys("C-c")
        self.expect("% x ^C")
        self.switch()
        self.order("i", "shell 2 is still running; i again kills the command")
        self.interrupt_shell("i 2")
        self.expect_dead("pids")
        self.connect(2, "%")


unittest.main()
