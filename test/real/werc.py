"""Sets up a scratch copy of werc with the test site. Run, it compares rcc's werc with 9base's."""
import shutil
import sys
import tempfile
from pathlib import Path

import sandbox

SITE = Path(__file__).parents[2] / "testdata/werc-site"
HOST = "harbour.example"
UNDER_NINE_BASE = [sandbox.NINE_BASE / "bin/rc", "./werc.rc"]

# The address of each request, and a text that shows that it was really served.
REQUESTS = {
    "page": ("/docs/mooring", b">flood</"),  # Each formatter has its own tag for it.
    "directory": ("/docs/", b'<li><a href="radio">radio</a></li>'),
    "blog": ("/blog/", b"Ice in the basin</a> (2024/01/08)"),
    "feed": ("/blog/index.atom", b"<title><![CDATA[Laying up]]></title>"),
    "missing": ("/docs/nowhere", b"Status: 404"),
    "html": ("/notes/charts", b"<title>Charts</title>"),
    "redirect": ("/docs", b"Location: "),
}


class Werc:
    def __init__(self, scratch):
        root = Path(scratch, "werc")
        shutil.copytree(sandbox.tree("werc"), root, ignore=shutil.ignore_patterns(".git"))
        shutil.copytree(SITE, root / "sites" / HOST)
        self.folder = root / "bin"
        self.cache = Path(scratch, "cache")
        self.cache.mkdir()
        library = self.folder / "fltr_cache.rc"
        # Each post of a blog goes through one temporary file, which a background rm may remove too
        # late, under any rc. And in /tmp, one shell would be served what another has formatted.
        text = library.read_text().replace("tmpf=/tmp/fmttmp.$pid",
                                           "uses=($uses 1); tmpf=/tmp/fmttmp.$pid.$#uses")
        library.write_text(text.replace("/tmp/", f"{self.cache}/"))

    def compile(self, compiler, name):
        return [sandbox.compile_script(compiler, self.folder / "werc.rc", self.folder / name)]

    def clear_cache(self):
        shutil.rmtree(self.cache)
        self.cache.mkdir()


def environment(address):
    return {"PATH": "/usr/bin:/bin", "GATEWAY_INTERFACE": "CGI/1.1", "REQUEST_METHOD": "GET",
            "SERVER_NAME": HOST, "REQUEST_URI": address}


def serve_all(werc, command):
    """Each request twice, to fill the cache and to use it."""
    werc.clear_cache()
    return {(name, cache): sandbox.execute(command, werc.folder, environment(address))
            for name, (address, _) in REQUESTS.items() for cache in ("cold", "warm")}


def main(rcc, rcsh):
    failed = 0
    with tempfile.TemporaryDirectory() as scratch:
        werc = Werc(scratch)
        wanted = serve_all(werc, UNDER_NINE_BASE)
        for (name, _), want in wanted.items():
            assert REQUESTS[name][1] in want.stdout, f"9base did not serve the {name}: {want}"
        commands = {backend: werc.compile([rcc, f"--backend={backend}"], f"werc-{backend}")
                    for backend in ("llvm", "cpp")}
        for subject, command in {**commands, "rcsh": [rcsh, "./werc.rc"]}.items():
            for request, got in serve_all(werc, command).items():
                want = wanted[request]
                # What werc logs holds the time, so only the count of lines is compared.
                if len({(it.stdout, it.status, it.stderr.count(b"\n")) for it in (want, got)}) > 1:
                    failed += 1
                    print(f"FAIL {subject} {request}\n  want {want}\n  got  {got}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
