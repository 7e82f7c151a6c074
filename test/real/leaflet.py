"""testdata/leaflet serves 9base's bytes however it is run. Usage: leaflet.py RCSH RCC"""
import re
import shutil
import sys
import tempfile
from pathlib import Path

import sandbox

SOURCE = Path(__file__).parents[2] / "testdata/leaflet"
SCRIPT = SOURCE / "bin/leaflet.rc"
# In order: the address, what is posted, and something that the answer must hold.
VISITS = [
    ("/", "", "<li>a <em>shell</em> and awk"),
    ("/guide//first_steps", "", "A &quot;quoted&quot; word, and a naïve one."),
    ("/news/", "", "<time>29 February 2024</time>"),
    ("/news/2024-11-05-café", "", "<title>At the café - Tom & Ann news</title>"),
    ("/news/feed", "", "<entry><title>One file</title>"),
    ("/search?q=Sh%65ll", "", "<p>/index: 2 lines"),
    ("/../etc/<settings>", "", "Nothing at /etc/&lt;settings&gt;"),
    ("/guestbook", "", "Be the first."),
    ("/guestbook", "name=Zo%C3%AB&text=It%27s+*good*\n", "It's <em>good</em>"),
    ("/guestbook", "name=Al&text=%24path+%60%7Bdate%7D\n", "<h1>Zoë</h1>"),
    ("/guestbook", "name=Mute\n", "Status: 400"),
    ("/", "", "<li>a <em>shell</em> and awk"),
]


def visit(root, command):
    """Gives each answer, and then the files that have been written."""
    (root / "tmp").mkdir()
    answers = []
    for address, posted, _ in VISITS:
        variables = {**sandbox.ENVIRONMENT, "SERVER_NAME": "example.org", "REQUEST_URI": address,
                     "REQUEST_METHOD": "POST" if posted else "GET"}
        answers.append(sandbox.execute(command, root / "bin", variables, stdin=posted.encode()))
    written = [*root.glob("tmp/*"), *root.glob("sites/*/_guestbook/*")]
    return [*answers, sorted((file.name, file.read_bytes()) for file in written)]


def installed(root, command):
    return visit(shutil.copytree(SOURCE, root), command)


def shipped(root, rcc, backend):
    """Nothing but the executable and the sites is there. It must start no program."""
    shutil.copytree(SOURCE / "sites", root / "sites")
    (root / "bin").mkdir()
    program = sandbox.compile_script(
        [rcc, f"--backend={backend}", "--tools=9base", "--embed-dir", SOURCE, "--exclude", "sites"],
        SCRIPT, root / "bin/leaflet")
    log = root / "calls"
    outcome = visit(root, ["strace", "-fqqA", "--seccomp-bpf", "-etrace=execve", "-esignal=none",
                           f"-o{log}", program])
    started = re.findall(r'execve\("([^"]*)"', log.read_text())
    assert started == [str(program)] * len(VISITS), started
    return outcome


def main(rcsh, rcc):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        wanted = installed(scratch / "9base", [sandbox.NINE_BASE / "bin/rc", "./leaflet.rc"])
        for (address, _, text), answer in zip(VISITS, wanted):
            assert text.encode() in answer.stdout, (address, answer)
        compiled = sandbox.compile_script([rcc], SCRIPT, scratch / "leaflet")
        outcomes = {"rcsh": installed(scratch / "rcsh", [rcsh, "./leaflet.rc"]),
                    "compiled": installed(scratch / "compiled", [compiled]),
                    **{f"shipped by {backend}": shipped(scratch / backend, rcc, backend)
                       for backend in ("llvm", "cpp")}}
    faults = [f"FAIL {way}\n  want {want}\n  got  {got}" for way, outcome in outcomes.items()
              for want, got in zip(wanted, outcome) if want != got]
    print(*faults, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
