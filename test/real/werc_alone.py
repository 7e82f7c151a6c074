"""Compiled werc serves 9base's bytes without running any program."""
import re
import sys
import tempfile
from pathlib import Path

import sandbox
from real.werc import REQUESTS, UNDER_NINE_BASE, Werc, environment, serve_all

# In the default mode it finds 9base through $PLAN9. Under --tools=9base that leads nowhere.
MODES = {"auto": sandbox.NINE_BASE, "9base": "/nowhere"}


def serve_traced(werc, command, address, plan9):
    """Gives the result, and the programs that were started after the first."""
    log = werc.cache.with_name("calls")
    trace = ["strace", "-fqq", "--seccomp-bpf", "-etrace=execve", "-esignal=none", f"-o{log}"]
    variables = {**environment(address), "PLAN9": str(plan9)}
    result = sandbox.execute([*trace, *command], werc.folder, variables)
    first, *others = re.findall(r'execve\("([^"]*)"', log.read_text())
    assert Path(first) == command[0], first
    return result, others


def main(rcc):
    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        werc = Werc(scratch)
        # werc's default, which a copy may have changed to a formatter in Perl.
        with open(werc.folder.parent / "etc/initrc.local", "a") as settings:
            print("\nformatter=(fltr_cache md2html.awk)", file=settings)
        # mawk refuses one of its expressions.
        if Path("/bin/awk").resolve().name != "gawk":
            script = werc.folder / "contrib/md2html.awk"
            script.write_text(script.read_text().replace("#!/bin/awk", "#!/usr/bin/gawk", 1))
        wanted = serve_all(werc, UNDER_NINE_BASE)
        for mode, plan9 in MODES.items():
            command = werc.compile([rcc, f"--tools={mode}"], f"werc-{mode}")
            werc.clear_cache()
            for (name, cache), want in wanted.items():
                address, text = REQUESTS[name]
                got, programs = serve_traced(werc, command, address, plan9)
                if programs or text not in got.stdout or got.stdout != want.stdout:
                    failed += 1
                    print(f"FAIL --tools={mode} {name}, {cache}: ran {programs}")
                    if got.stdout != want.stdout:
                        print(f"  want {want}\n  got  {got}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
