"""Odd descriptors, signals, directories and environments around a script."""
import contextlib
import os
import pty
import select
import signal
import subprocess
import sys

import engine
import sandbox

PATIENCE = 120


def after(python):
    """A launcher that runs some Python, and then the command in the same process."""
    return [sys.executable, "-S", "-E", "-c", f"""if True:
        import os, signal, sys
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        {python}
        os.execv(sys.argv[1], sys.argv[1:])"""]


def under(sh):
    """A launcher that is a line of sh, in which "$@" is the command."""
    return ["/bin/sh", "-c", sh, "sh"]


class Running(engine.Case):
    def start(self, command):
        child = subprocess.Popen(command, cwd=self.folder, env=sandbox.ENVIRONMENT, bufsize=0,
                                 stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                 start_new_session=True)
        self.addCleanup(self.stop, child)
        return child

    @staticmethod
    def stop(child):
        with child, contextlib.suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)

    def read(self, fd):
        self.assertTrue(select.select([fd], [], [], PATIENCE)[0], "no output")
        return os.read(fd, 1 << 16)

    def await_text(self, child, text):
        seen = b""
        while len(seen) < len(text) and (more := self.read(child.stdout.fileno())):
            seen += more
        self.assertEqual(seen, text)


class Descriptors(Running):
    def test_a_file_does_not_take_the_place_of_a_closed_descriptor(self):
        result = self.execute("""
            { echo a >[1=3]; cat; /bin/sh -c 'echo b'; x=`{/bin/sh -c 'echo c'} } >[3]f
            echo lost || echo $x failed >>f
            a^()
        """, under('exec "$@" <&- >&- 2>&-'))
        self.assertEqual(result.status, "1")
        self.assertEqual((self.folder / "f").read_text(), "a\nc failed\n")

    def test_non_blocking(self):
        child = self.start([*after("os.set_blocking(0, False); os.set_blocking(1, False)"),
                            *self.command("echo ready; cat; seq 100000")])
        self.await_text(child, b"ready\n")
        numbers = "".join(f"{i + 1}\n" for i in range(100000)).encode()
        self.assertEqual(child.communicate(b"late\n", PATIENCE)[0], b"late\n" + numbers)

    def test_a_full_device(self):
        result = self.execute("""
            for(c in 'echo a' 'seq 100000' 'echo a | cat' 'whatis path' umask)
                eval $c >/dev/full || echo failed
        """)
        self.assertEqual(result.stdout, b"failed\n" * 5)
        self.assertEqual(result.stderr.count(b"No space left on device\n"), 5)

    def test_a_limit_on_file_size_ends_the_command_only(self):
        result = self.execute("seq 100000 >f; echo $status", ["prlimit", "--fsize=4096"])
        self.assertEqual(result.stdout, b"signal: sys: file size limit exceeded\n")

    def test_a_reader_that_leaves_early(self):
        result = self.execute("seq 1000000000000 | sed 1q; echo $status")
        self.assertEqual(result.stdout, b"1\nsignal: sys: write on closed pipe|\n")

    def test_running_out(self):
        result = self.execute("fn f { f <[3]/dev/zero }; f; echo on", ["prlimit", "--nofile=64"])
        self.assertEqual((result.stdout, result.status), (b"", "1"))
        self.assertRegex(result.stderr, b"^/dev/zero: rc .*Too many open files\n$")

    def test_programs_inherit_no_stray_descriptor(self):
        self.expect("""
            fn open { /bin/sh -c 'ls /proc/$$/fd; :' }
            echo open >lib
            { echo `{open}; echo `{echo | open | cat}; echo `{. ./lib} } <<E\nE
        """, b"0 1 2\n" * 3)

    def test_output_keeps_its_order_through_two_forks(self):
        self.expect("for(i in `{seq 50}) { {echo a; {cd /} | echo b} | cat }", b"a\nb\n" * 50)


class Signals(Running):
    BUSY = ["/bin/sh -c 'read x'", "x=`{/bin/sh -c 'read x'}", "cat", "x=`{cat}", "cat | cat",
            "while() x=1", "x=`{while() x=1}", "seq 1000000000000 >/dev/null",
            "cat <>fifo & wait"]

    def busy_commands(self):
        """One script, so that it is compiled once, with an argument for each way to be busy."""
        os.mkfifo(self.folder / "fifo")
        cases = "".join(f"case {i}; {busy}\n" for i, busy in enumerate(self.BUSY))
        command = self.command("fn sigexit { echo bye }; echo ready; switch($1){" + cases + "}")
        return [(busy, [*command, str(i)]) for i, busy in enumerate(self.BUSY)]

    def test_sigterm_ends_the_script_after_sigexit(self):
        for busy, command in self.busy_commands():
            with self.subTest(busy):
                child = self.start(command)
                self.await_text(child, b"ready\n")
                child.terminate()
                self.await_text(child, b"bye\n")
                self.assertEqual(child.wait(PATIENCE), -signal.SIGTERM)

    def test_control_c(self):
        for busy, command in self.busy_commands():
            with self.subTest(busy):
                keyboard, terminal = pty.openpty()
                self.addCleanup(os.close, keyboard)
                self.addCleanup(os.close, terminal)
                # Opening a terminal makes it the controlling one of a new session.
                child = self.start([*under(f'exec "$@" <{os.ttyname(terminal)}'), *command])
                self.await_text(child, b"ready\n")
                os.write(keyboard, b"\x03")
                self.await_text(child, b"bye\n")
                self.assertEqual(child.wait(PATIENCE), -signal.SIGINT)

    def test_a_handler_runs_once_for_each_signal_in_a_tight_loop(self):
        child = self.start(self.command("""
            fn sighup { n=($n x); echo $#n }
            echo ready
            while(! ~ $#n 20) x=1
        """))
        self.await_text(child, b"ready\n")
        for count in range(1, 21):
            child.send_signal(signal.SIGHUP)
            self.await_text(child, b"%d\n" % count)
        self.assertEqual(child.communicate(None, PATIENCE)[0], b"")

    def test_a_signal_during_a_backquote_is_not_lost_to_exit_or_exec(self):
        self.expect("fn sighup { echo caught }; exit `{kill -HUP $pid; echo 0}", b"caught\n")
        self.expect("fn sighup { echo caught }; exec echo `{kill -HUP $pid; echo a}",
                    b"caught\na\n")

    def test_exec_gives_up_the_handlers(self):
        child = self.start(self.command("fn sigterm sigexit { echo wrong }; exec cat"))
        child.stdin.write(b"ready\n")
        self.await_text(child, b"ready\n")
        child.terminate()
        self.assertEqual(child.wait(PATIENCE), -signal.SIGTERM)
        self.assertEqual(child.stdout.read(), b"")

    def test_a_signal_ignored_at_the_start_stays_ignored(self):
        self.expect("fn sighup { echo wrong }; kill -HUP $pid; echo on", b"on\n",
                    launcher=after("signal.signal(signal.SIGHUP, signal.SIG_IGN)"))

    def test_programs_get_the_mask_and_dispositions_that_the_shell_got(self):
        show = ["/usr/bin/env", "sed", "-n", "/^Sig[BI]/p", "/proc/self/status"]
        command = self.command("""
            fn sigint sigterm sigexit {}
            echo >/dev/zero
            $*; @{cd /; $*}; $* | cat; exec $*
        """)
        for setting in ["pass", "signal.signal(signal.SIGCHLD, signal.SIG_IGN); "
                        "signal.signal(signal.SIGPIPE, signal.SIG_IGN); "
                        "signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])"]:
            direct, through = (
                sandbox.execute([*after(setting), *shell, *show], self.folder, sandbox.ENVIRONMENT)
                for shell in ([], command))
            self.assertEqual(through, (direct.stdout * 4, b"", "0"))


class Directories(engine.Case):
    def test_a_deleted_working_directory(self):
        self.expect("""
            mkdir d; cd d; rmdir ../d
            echo * `{pwd >[2]/dev/null || echo none}
            cd /; echo $PWD
        """, b"* none\n/\n", environment={"PWD": str(self.folder)})

    def test_pwd_stays_true_under_a_temporary(self):
        self.expect("PWD=x cd /; echo $PWD; PWD=() cd /dev; echo $PWD", b"/\n/dev\n",
                    environment={"PWD": str(self.folder)})

    def test_a_path_as_long_as_the_system_allows(self):
        self.expect(f"""
            d={"/".join(["d" * 255] * 15)}; f=$d/{"f" * 255}
            mkdir -p $d; echo text >$f; cat {"*/" * 15}f*
            echo -n $f | wc -c; rm -r d*
        """, b"text\n4095\n")


class Environments(engine.Case):
    def test_empty(self):
        self.expect("/bin/echo $home $#ifs", b"/ 1\n", launcher=["env", "-i"])

    def test_malformed(self):
        self.expect("/bin/echo $a; /bin/sh -c 'echo $a'", b"1\n1\n", launcher=after("""
        import ctypes
        def vector(words): return (ctypes.c_char_p * (len(words) + 1))(*map(os.fsencode, words))
        ctypes.CDLL(None).execve(os.fsencode(sys.argv[1]), vector(sys.argv[1:]),
                                 vector(["", "bare", "=", "=x", "fn#", "fn#=", "a=1"]))"""))

    def test_a_function_is_only_ever_defined(self):
        result = self.execute("for(f in a b c d 'e;echo ran') $f; good", environment={
            "fn#a": "{}; echo ran", "fn#b": "{}\necho ran", "fn#c": "echo ran",
            "fn#d": "{} >`{echo ran >[1=2]}", "fn#e;echo ran": "{}", "fn#good": "{echo good}\n",
            "fn#sigexit": "{echo ran}"})
        self.assertEqual(result.stdout, b"good\n")
        self.assertEqual(result.stderr.count(b"is not a function body"), 4)
        self.assertNotIn(b"ran", result.stderr)

    def test_one_warning_for_a_value_that_is_too_big(self):
        result = self.execute("""
            big=`{seq 100000}
            for(i in 1 2) { @{cd /; /bin/sh -c 'echo a$big'}; /bin/sh -c 'echo b$big' }
        """)
        self.assertEqual(result.stdout, b"a\nb\n" * 2)
        self.assertRegex(result.stderr, b"^rc [^\n]*: warning: big is too big[^\n]*\n$")

    def test_values_that_are_too_big_together(self):
        result = self.execute("""
            x=`{seq 20000}; small=kept
            for(i in `{seq 100}) v$i=$x
            /bin/sh -c 'echo $small'
        """)
        self.assertEqual((result.stdout, result.status), (b"kept\n", "0"))
        self.assertRegex(result.stderr, b"^(rc [^\n]*: warning: [vx][0-9]* is too big[^\n]*\n)+$")


engine.main()
