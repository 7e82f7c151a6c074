"""`r HOST`, through an sshd on loopback that has its own keys and settings."""
import os
import pwd
import shutil
import signal
import socket
import subprocess
import unittest

from shells import ShellsTest
from window import RCSH

# The far side gets a scratch home, and runs the command as a login shell would.
SERVER = """ListenAddress 127.0.0.1:{port}
HostKey {home}/host
AuthorizedKeysFile {home}/key.pub
PidFile none
StrictModes no
UsePAM no
PermitUserRC no
PasswordAuthentication no
KbdInteractiveAuthentication no
Banner {home}/banner
SetEnv HOME={home}/far
ForceCommand cd {home}/far; echo motd; PATH=$PWD/bin:/usr/bin:/bin; exec $SSH_ORIGINAL_COMMAND
"""
CLIENT = """HostName 127.0.0.1
Port {port}
User {user}
IdentityFile {home}/key
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile {home}/known
GlobalKnownHostsFile /dev/null
KexAlgorithms curve25519-sha256
"""


class Ssh(ShellsTest):
    def setUp(self):
        super().setUp()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        for name, phrase in [("host", ""), ("key", "sesame")]:
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-a", "1", "-N", phrase,
                            "-f", self.home / name], check=True)
        self.write("banner", "banner\n")
        self.write("server", SERVER.format(port=port, home=self.home))
        user = pwd.getpwuid(os.geteuid()).pw_name
        self.write("client", CLIENT.format(port=port, home=self.home, user=user))
        # ssh looks for its settings in the user's real home, whatever $HOME says.
        self.write("bin/ssh", f"#!/bin/sh\necho $$ >ssh.pid\n"
                   f"exec {shutil.which('ssh')} -F {self.home}/client \"$@\"\n", 0o755)
        self.write("far/.rcshrc", "prompt='far% '; echo $pid >pid\n")
        self.write("far/distant", "")
        (self.home / "far/bin").mkdir()
        (self.home / "far/bin/rcsh").symlink_to(RCSH)

        if os.geteuid() == 0:
            # Only the system's service makes this, and root's sshd does not start without it.
            os.makedirs("/run/sshd", exist_ok=True)
        self.write("log", "")
        server = subprocess.Popen(["/usr/sbin/sshd", "-D", "-f", self.home / "server",
                                   "-E", self.home / "log"], stdin=subprocess.DEVNULL)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        self.start(columns=120, rows=40, PATH=f"{self.home}/bin:/usr/bin:/bin")
        self.wait("sshd", lambda: "listening" in (self.home / "log").read_text()
                  or self.assertIsNone(server.poll(), (self.home / "log").read_text()))

    def log_in(self, *rows, is_known=True):
        self.keys("r there", "Enter")
        if not is_known:
            self.expect_match(r"continue connecting .*\? *")
            self.keys("yes", "Enter")
        self.expect_match(r"banner *\nEnter passphrase .*: *")
        self.keys("sesame", "Enter")
        self.expect(*rows, "-->")
        self.assertNotIn("sesame", "".join(self.screen()[0]))

    def test_a_visit(self):
        self.switch()
        self.log_in("motd", "shell 2 has started", is_known=False)
        self.connect(2, "far%")
        self.keys("echo dis", "Tab", "$TERM `{stty size}", "Enter")
        self.expect("distant screen 40 120", "far%")
        self.launch("../stubborn pids")
        self.switch()

        self.connect(1)
        self.launch("echo go; sleep 100")
        self.keys("C-c")
        self.expect("^C", "%")
        self.switch()
        self.order("j", f"1*  {self.home}", f"2   there:{self.home}/far  ../stubborn pids")
        self.order("k 2", "shell 2 was killed")
        self.expect_dead("far/pid", "far/pids", "ssh.pid")

        self.log_in("motd", "shell 3 has started")
        self.connect(3, "far%")
        os.kill(int(self.pids("ssh.pid")[0]), signal.SIGKILL)
        self.expect("shell 3 has lost its link: its command was ended by a signal (Killed)",
                    "switch (? for help)", "-->")
        self.expect_dead("far/pid")

        (self.home / "far/bin/rcsh").unlink()
        self.write("far/bin/rcsh", "#!/bin/sh\nexec no-such-rcsh\n", 0o755)
        self.log_in("shell 4 did not start: a program was not found, perhaps rcsh on the far side")
        self.connect(1)
        self.enter("echo alive", "alive")


unittest.main()
