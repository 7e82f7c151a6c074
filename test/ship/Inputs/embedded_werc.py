"""Follows the guide in docs/shipping.md on a scratch copy of werc, with each back end."""
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import sandbox
from real import werc

GUIDE = (Path(__file__).parents[3] / "docs/shipping.md").read_text()
BUILD_WERC, BUILD_SERVER = re.findall(r"```sh\n(.*?)```", GUIDE.split("\n## werc")[1], re.S)[:2]
SELECT_HANDLER = re.search(r"```rc\n(.*?)```", GUIDE.split("\n## werc")[1], re.S)[1]
ANSWERS = {
    "/docs/mooring": (b"HTTP/1.1 200 OK\r\n", b"<em>flood</em>"),
    "/docs/nowhere": (b"HTTP/1.1 404", b"nowhere"),
    "/notes/charts.html": (b"HTTP/1.1 200 OK\r\n", b"Content-length: "),
}


def follow(commands, folder, rcc, backend):
    define = f'rcc() {{ "{rcc}" -w --backend={backend} "$@"; }}\n'
    subprocess.run(["sh", "-ec", define + commands], cwd=folder, check=True)


def check(rcc, backend, scratch):
    site = werc.Werc(scratch)
    root = site.folder.parent
    wanted = werc.serve_all(site, werc.UNDER_NINE_BASE)
    follow(BUILD_WERC, root, rcc, backend)
    assert not [*root.glob("bin/*lib.rc"), *root.glob("bin/werc.rc"), *root.glob("apps/*/app.rc")]
    for request, got in werc.serve_all(site, ["./werc"]).items():
        assert werc.REQUESTS[request[0]][1] in got.stdout, (request, got)
        assert got.stdout == wanted[request].stdout, (request, got, wanted[request])

    server = site.folder / "contrib/rc-httpd"
    (server / "select-handler").write_text(SELECT_HANDLER)
    follow(BUILD_SERVER, root, rcc, backend)
    assert not (server / "handlers").exists()
    for address, (status, text) in ANSWERS.items():
        request = f"GET {address} HTTP/1.1\r\nHost: {werc.HOST}\r\n\r\n".encode()
        got = sandbox.execute(["./httpd"], server, {"PATH": "/usr/bin"}, stdin=request)
        assert got.stdout.startswith(status) and text in got.stdout, (address, got)


for name in ("llvm", "cpp"):
    with tempfile.TemporaryDirectory() as top:
        check(sys.argv[1], name, top)
