"""Ctrl-G, and the local shells that it starts."""
import os
import signal
import unittest

from shells import ShellsTest, is_running, state_of


class Commands(ShellsTest):
    def test_help_and_mistakes(self):
        self.start()
        self.switch()
        for command in ["?", "h"]:
            self.keys("C-l", command, "Enter")
            self.expect("q        quit", "? or h   help", "-->")
        for command, reply in [("x", "unknown command; ? lists them"),
                               ("j 1", "unknown command; ? lists them"),
                               ("c 7", "there is no shell 7"), ("k 1x", "there is no shell 1x"),
                               ("i", "shell 1 is not running a command"),
                               ("r", "r takes one host"),
                               ("r -oProxyCommand=x", "a host's name cannot start with -")]:
            self.order(command, reply)
        self.keys("C-d")
        self.expect("-->", "%")

    def test_shells_are_apart(self):
        self.write("sub/file", "")
        self.start(columns=100)
        self.enter("x=one")
        self.new_shell()
        self.enter("echo $#x; x=two; cd sub", "0")
        self.enter("test -t 0 && test -t 1 && echo terminal >/dev/tty", "terminal")
        self.launch("echo go; cat")
        self.new_shell(3)
        self.enter("sleep 100 &")
        self.switch()
        self.order("j", f"1   {self.home}", f"2   {self.home}/sub  echo go; cat",
                   f"3*  {self.home}  (1 in the background)")
        self.order("k", "shell 3 was killed")
        self.interrupt_shell("i2")
        self.connect(2, "--> c 2", "", "%")
        self.enter("echo $x", "two")
        self.switch()
        self.connect(1)
        self.enter("echo $x", "one")

    def test_options_pass_to_new_shells(self):
        self.write("lib/profile", "from=profile\n")
        self.start("--system=plan9", "-l")
        self.new_shell()
        self.enter("x=$from; cat /env/x; echo", "profile")

    def test_interrupt_then_kill_the_command(self):
        self.start()
        self.new_shell()
        self.enter("x=kept; fn sigint {}")
        self.launch("./stubborn pids; while() {}")
        self.switch()
        self.order("i", "shell 2 is still running; i again kills the command")
        self.interrupt_shell("i 2")
        self.expect_dead("pids")
        self.connect(2, "%")
        self.enter("echo $x", "kept")

    def test_command_that_stops_itself(self):
        self.write("halt", "#!/bin/sh\ntrap '>hung; exit' HUP\necho $$ >pid; echo go\n"
                   "kill -STOP 0; echo on\n", 0o755)

        def halt():
            self.launch("./halt")
            self.wait("the stop", lambda: state_of(self.pids("pid")[0]) == "T")
            self.switch()

        self.start()
        self.new_shell()
        halt()
        self.connect(2, "on", "%")
        halt()
        self.interrupt_shell("i")
        self.expect_dead("pid")
        self.connect(2, "%")
        halt()
        self.keys("q", "Enter", "y", "Enter")
        self.expect_file("hung")

    def test_kill(self):
        self.start()
        self.new_shell()
        self.enter("echo $pid >pid; fn sighup sigterm {}; ./daemon daemons", "go")
        self.launch("./stubborn pids")
        self.switch()
        self.order("k", "shell 2 was killed")
        self.expect_dead("pid", "pids", "daemons")
        self.order("c 2", "there is no shell 2")
        self.keys("c", "Enter")
        self.expect("%")

    def test_kill_the_first(self):
        self.start()
        self.enter("head -n 1 <{./stubborn pids}", "go")
        self.new_shell()
        self.switch()
        self.order("k 1", "shell 1 was killed")
        self.expect_dead("pids")
        self.connect(2)
        self.keys("exit", "Enter")
        self.expect("ended 0, same modes")

    def test_quit(self):
        self.write(".rcshrc", "fn sigexit { echo -n x >>ends }\n")
        self.start()
        self.new_shell()
        self.new_shell(3)
        self.launch("./stubborn pids")
        self.switch()
        for reply in ["n", "y"]:
            self.assertTrue(all(map(is_running, self.pids("pids"))))
            self.keys("q", "Enter")
            self.expect("something is running in shell 3. Quit? [y/n]")
            self.keys(reply, "Enter")
            self.expect("-->" if reply == "n" else "ended 0, same modes")
        self.expect_dead("pids")
        self.wait("each sigexit", lambda: (self.home / "ends").read_text() == "xxx")

    def test_quit_with_nothing_running(self):
        self.start()
        self.new_shell()
        self.switch()
        self.keys("q", "Enter")
        self.expect("--> q", "ended 0, same modes")

    def test_plain_terminal(self):
        self.start(TERM="dumb")
        self.keys("C-g", "Enter")
        self.expect("-->")
        self.order("s", "shell 2 has started")
        self.connect(2)
        self.enter("echo $TERM", "dumb")
        self.launch("echo go; cat")
        self.switch()
        self.connect(1)
        self.keys("C-g", "Enter")
        self.expect("-->")
        self.keys("C-d")
        self.expect("-->", "%")


class Endings(ShellsTest):
    def test_of_a_started_shell(self):
        self.start()
        for number, (keys, how) in enumerate([
                (["C-d"], "has ended"), (["exit 3", "Enter"], "has ended with status 3"),
                (["exec sh -c 'exit 4'", "Enter"], "has ended with status 4"),
                (["stty raw; kill -9 $pid", "Enter"], "was ended by a signal (Killed)")], 2):
            self.new_shell(number)
            self.keys(*keys)
            self.expect(f"shell {number} {how}", "switch (? for help)", "-->")
            self.connect(1)
        self.keys("C-d")
        self.expect("ended 0, same modes")

    def test_of_a_muted_shell(self):
        self.start(columns=100)
        self.new_shell()
        self.launch("echo $pid >pid; echo go; ./await flag; echo last words; exit 5")
        self.switch()
        self.write("flag", "")
        self.expect_dead("pid")
        self.keys("j", "Enter")
        self.expect("shell 2 has ended with status 5; c 2 shows its output", "-->")
        self.connect(2, "last words", "switch (? for help)", "-->")
        self.order("c 2", "there is no shell 2")

    def test_others_outlive_the_first(self):
        for command in ["exit 3", "fn sigexit {}; exit 3"]:
            self.start()
            self.new_shell()
            self.enter("x=two")
            self.switch()
            self.connect(1)
            self.keys(command, "Enter")
            self.expect("shell 1 has ended", "switch (? for help)", "-->")
            self.connect(2)
            self.enter("echo $x", "two")
            self.keys("C-d")
            self.expect("ended 3, same modes")

    def test_others_outlive_an_exec(self):
        self.start()
        self.new_shell()
        self.enter("x=two")
        self.switch()
        self.connect(1)
        self.launch("exec sh -c 'trap \"exit 3\" INT; stty -echo; echo go; read x'")
        self.keys("C-c")
        self.expect("go", "shell 1 has ended", "switch (? for help)", "-->")
        self.connect(2)
        self.enter("echo $x", "two")
        self.keys("C-d")
        self.expect("ended 3, same modes")

    def test_exec_with_no_other_shell(self):
        self.start()
        self.switch()
        self.connect(1)
        self.keys("exec sh -c 'echo $(($$ - $0))' $pid", "Enter")
        self.expect("0", "ended 0, same modes")

    def test_first_shell_leaves_the_links_alone(self):
        self.start()
        self.new_shell()
        self.switch()
        self.connect(1)
        self.enter("rfork F; @{exit}; ls /proc/self/fd | wc -l", "4")
        self.launch("echo go; sleep 100")
        self.keys("C-c")
        self.expect("^C", "%")
        self.switch()
        self.connect(2)
        self.enter("rfork F; rfork s; echo alive", "alive")

    def test_hangup(self):
        self.write(".rcshrc", "echo $pid >>pids; fn sigexit { echo -n x >>ends }\n")
        self.start()
        self.new_shell()
        self.new_shell(3)
        self.launch("sh -c 'echo $$ >>pids; echo go; exec sleep 100'")
        self.tmux("respawn-pane", "-k", "-t", self.pane, "cat")
        self.expect_dead("pids")
        self.assertEqual((self.home / "ends").read_text(), "xxx")

    def test_hangup_whose_signal_is_late(self):
        for has_switch in [False, True]:
            self.write("ends", "")
            self.write(".rcshrc", "echo $pid >pid; fn sighup { fn sighup {}; echo hup >>ends }\n"
                       "fn sigexit { fn sighup; kill -HUP $pid; echo exit >>ends }\n")
            self.start()
            if has_switch:
                self.switch()
            self.tmux("respawn-pane", "-k", "-t", self.pane, "cat")
            self.expect_dead("pid")
            self.assertEqual((self.home / "ends").read_text(), "hup\nexit\n")

    def test_signal_during_a_full_screen_program(self):
        self.start()
        self.enter("echo $pid >pid")
        self.new_shell()
        self.keys("./full raw", "Enter")
        self.expect_display(True)
        self.signal(signal.SIGTERM)
        self.expect("ended 143, same modes")
        self.expect_display(False)

    def test_job_does_not_hold_a_link(self):
        self.start()
        self.new_shell()
        self.enter("echo $pid >second")
        self.switch()
        self.connect(1)
        self.enter("{ sleep 100; true } & echo $apid >job; echo $pid >pid")
        self.addCleanup(os.killpg, int(self.pids("job")[0]), signal.SIGKILL)
        self.signal(signal.SIGKILL)
        self.expect_dead("second")


class Output(ShellsTest):
    def test_flood_from_a_muted_shell(self):
        self.start()
        self.new_shell()
        self.launch("echo go; ./await flag; seq 200000; >done")
        self.switch()
        self.connect(1)
        self.launch("echo go; >flag; cat")
        self.expect_file("done")
        self.keys("C-d")
        self.expect("go", "%")
        self.switch()
        self.tmux("pipe-pane", "-t", self.pane, f"cat >{self.home}/seen")
        self.connect(2, "199999", "200000", "%")
        seen = self.home / "seen"
        self.wait("the copy", lambda: seen.exists() and b"200000" in seen.read_bytes())
        notice, _, kept = seen.read_bytes().partition(b" bytes of output were dropped]")
        kept = kept[:kept.index(b"200000")].split() + [b"200000"]
        self.assertEqual(len(kept), 65536 // len("200000\r\n"))
        self.assertEqual(int(notice.rpartition(b"[")[2]),
                         sum(len(str(number)) + 2 for number in range(1, int(kept[0]))))

    def test_keys_during_a_flood(self):
        self.start()
        self.new_shell()
        self.keys("yes", "Enter")
        self.expect("y", "y")
        self.switch()
        self.connect(2, "y", "y")
        self.keys("C-c")
        self.expect("%")

    def test_background_output_goes_above_the_line(self):
        self.start()
        self.new_shell()
        self.enter("{ ./await flag; echo one; echo -n two } &")
        self.keys("echo draft", "Left")
        self.expect("% echo draft")
        self.write("flag", "")
        self.expect("% { ./await flag; echo one; echo -n two } &", "one", "two", "% echo draft")
        self.keys("X", "Enter")
        self.expect("drafXt", "%")

    def test_unfinished_device_string(self):
        self.start()
        self.new_shell()
        self.tmux("pipe-pane", "-t", self.pane, f"cat >{self.home}/seen")
        self.keys(r"printf '\033Pa\033[mb'", "Enter")
        seen = self.home / "seen"
        self.wait("its end", lambda: seen.exists() and b"mb\033\\" in seen.read_bytes())

    def test_window_size(self):
        self.start()
        self.new_shell()
        self.enter("stty size", "20 60")
        self.launch("sh -c 'trap \"stty size\" WINCH; echo go; while :; do sleep 0.02; done'")
        self.resize(70, 22)
        self.expect("22 70")
        self.switch()
        self.resize(80, 24)
        self.connect(2, "24 80")

    def test_full_screen_program(self):
        self.start()
        self.new_shell()
        self.keys("./full sane", "Enter")
        self.expect("drawn", whole=True)
        self.switch()
        self.expect_display(False)
        self.keys("c", "Enter")
        self.expect("drawn", whole=True)
        self.expect_display(True)
        self.switch()
        self.order("k", "shell 2 was killed")
        self.expect_display(False)

    def test_full_screen_program_that_starts_unseen_and_dies(self):
        self.write("noisy", "#!/bin/sh\nprintf '\\033[?1049h\\033[?25l\\033[?1000h'; stty raw\n"
                   "seq 30000; echo $$ >pid; : >done; exec sleep 100\n", 0o755)
        self.start()
        self.new_shell()
        self.launch("echo go; ./await flag; ./noisy")
        self.switch()
        self.write("flag", "")
        self.expect_file("done")
        self.keys("c", "Enter")
        self.expect_display(True)
        self.signal(signal.SIGKILL)
        self.expect_display(False)
        self.expect("%")
        self.enter("stty -a | grep -ow -e -echo -e -icanon")


class Keys(ShellsTest):
    def test_raw_command_gets_ctrl_g(self):
        self.start()
        self.new_shell()
        self.launch("stty -icanon -echo; echo go; head -c 3 | od -An -c")
        self.keys("a", "C-g", "b")
        self.expect("go", "   a  \\a   b", "%")

    def test_raw_command_that_has_stopped_reading(self):
        self.start()
        self.new_shell()
        self.keys("./full raw", "Enter")
        self.expect("drawn", whole=True)
        self.wait("the switch", lambda: self.screen()[0][-1] == "-->" or self.keys("C-g"))
        self.expect_display(False)

    def test_type_ahead(self):
        self.start()
        self.keys("C-g", "s", "Enter", "c", "Enter", "./await flag", "Enter",
                  "head -n 1 >line", "Enter", "for head", "Enter", "echo par")
        self.write("flag", "")
        self.expect("% echo par")
        self.keys("t `{cat line}", "Enter")
        self.expect("part for head", "%")

    def test_paste(self):
        self.start()
        self.new_shell()
        self.paste("echo one\necho two\n")
        self.expect("% echo one", "echo two")
        self.keys("Enter")
        self.expect("one", "two", "%")
        self.launch("stty -echo; echo go; ./await flag; wc -c")
        self.paste(("x" * 99 + "\n") * 1000)
        self.write("flag", "")
        self.keys("C-d")
        self.expect("go", "100000", "%")

    def test_ctrl_c_passes_keys_that_are_not_read(self):
        self.start()
        self.new_shell()
        self.launch("stty -echo; echo go; sleep 100")
        self.paste(("x" * 99 + "\n") * 1000)
        self.keys("C-c")
        self.expect("go", "", "%")

    def test_own_line_and_place_in_the_history(self):
        self.write(".local/state/rcsh/history", "echo a\necho b\necho c\n")
        self.start()
        self.keys("Up", "Up")
        self.new_shell()
        self.enter("echo second", "second")
        self.keys("{ echo open", "Enter", "echo draft", "Left")
        self.expect("        echo draft")
        self.switch()
        self.connect(1, "% echo b")
        self.keys("Up", "Enter")
        self.expect("% echo a", "a", "%")
        self.switch()
        self.connect(2, "        echo draft")
        self.keys("X", "End", " }", "Enter")
        self.expect("open", "drafXt", "%")
        self.assertEqual(self.history.read_text().splitlines()[3:],
                         ["echo second", "echo a", "{ echo open\\necho drafXt }"])


unittest.main()
