"""Follows docs/werc.md with unmodified werc. Usage: embedded_werc.py RCC CHECK [CHROOT...]"""
import contextlib
import http.client
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import sandbox
from real import werc

GUIDE = (Path(__file__).parents[3] / "docs/werc.md").read_text()
DOCUMENTED_ROOT = "/var/www/werc"
COOKIE = "werc_user=ann:0:secret"
SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.S)


def follow(commands, folder, rcc, root):
    define = f'rcc() {{ "{rcc}" -w "$@"; }}\n'
    subprocess.run(["sh", "-ec", define + commands], cwd=folder, check=True,
                   env={**os.environ, "ROOT": str(root)})


def choose_awk(sites):
    with open(sites / werc.HOST / "_werc/config", "a") as config:
        config.write("\n" + blocks("rc")[0])


def build(rcc, source, scratch):
    root = scratch / "root"
    follow(blocks("sh")[0], source, rcc, root)
    shutil.copytree(werc.SITE, root / "sites" / werc.HOST)
    choose_awk(root / "sites")
    return root


def check_chroot(rcc, scratch, *unshare):
    reference = werc.Werc(scratch)
    choose_awk(reference.folder.parent / "sites")
    wanted = werc.serve_all(reference, werc.UNDER_NINE_BASE)
    root = build(rcc, sandbox.tree("werc"), scratch)
    command = [shutil.which(unshare[0]), *unshare[1:], f"--root={root}", "--wd=/bin", "./werc"]
    for (name, _), want in wanted.items():
        address, text = werc.REQUESTS[name]
        got = sandbox.execute(command, root, werc.environment(address))
        assert text in got.stdout and got.stdout == want.stdout, (name, got, want)
        # The machine's own awk, which formats for the reference, may warn about md2html.awk.
        assert got.stderr.count(b"\n") == (name == "missing"), (name, got.stderr)
    assert sorted(os.listdir(root)) == ["bin", "sites", "tmp"]

    def ask(address, form="", cookie=COOKIE):
        variables = {**werc.environment(address), "HTTP_COOKIE": cookie,
                     "REQUEST_METHOD": "POST" if form else "GET"}
        return sandbox.execute(command, root, variables, stdin=form.encode()).stdout

    (root / "etc/users/ann").mkdir(parents=True)
    (root / "etc/users/ann/password").write_text("secret\n")
    with open(root / "sites" / werc.HOST / "_werc/config", "a") as config:
        config.write("conf_enable_comments\nconf_enable_wiki\n")
    assert COOKIE.encode() in ask("/_users/login", "user_name=ann&user_password=secret", "")
    assert b"Login failed" in ask("/_users/login", "user_name=ann&user_password=wrong", "")
    assert b"Status: 303" in ask("/docs/mooring", "bridge_post=1&comment_text=Mind+the+%22buoy%22")
    assert b'Mind the "buoy"' in ask("/docs/mooring")
    assert b"Status: 303" in ask("/docs/fuel", "dirdir_save=1&edit_text=Diesel+*only*")
    assert b"Diesel <em>only</em>" in ask("/docs/fuel")


def build_with_private_cache(rcc, scratch):
    """Outside a chroot, werc's cache must be kept out of the machine's /tmp."""
    source = werc.Werc(scratch).folder.parent
    return source, build(rcc, source, scratch)


@contextlib.contextmanager
def running(command, listener=subprocess.DEVNULL, **variables):
    """A socket that is already listening is passed both as FastCGI and as systemd would."""
    program = shutil.which(command[0], path=SYSTEM_PATH)
    launch = 'exec 3<&0; export LISTEN_PID=$$; exec "$@"'
    server = subprocess.Popen(["sh", "-c", launch, "sh", program, *command[1:]], stdin=listener,
                              env={"PATH": SYSTEM_PATH, **variables}, start_new_session=True)
    try:
        yield server
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(server.pid, signal.SIGKILL)
        server.wait()


def check_site(server, family, place):
    def connect():
        while server.poll() is None:
            link = socket.socket(family)
            if link.connect_ex(place) == 0:
                link.settimeout(60)
                return link
            link.close()
            time.sleep(0.05)
        sys.exit(f"the server ended with {server.returncode}")

    def ask(method, address, body=None):
        with contextlib.closing(http.client.HTTPConnection(werc.HOST)) as link:
            link.sock = connect()
            link.request(method, address, body)
            answer = link.getresponse()
            return answer.status, answer.read()

    for name in ("page", "blog", "feed"):
        address, text = werc.REQUESTS[name]
        got = ask("GET", address)
        assert got[0] == 200 and text in got[1], (name, got)
    assert ask("GET", "/docs/nowhere")[0] == 404
    assert ask("GET", "/docs")[0] == 301
    style = (sandbox.tree("werc") / "pub/style/style.css").read_bytes()
    assert ask("GET", "/pub/style/style.css") == (200, style)
    assert b'value="ann"' in ask("POST", "/_users/login", "user_name=ann&user_password=no")[1]


def check_lighttpd(rcc, scratch):
    _, root = build_with_private_cache(rcc, scratch)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        (scratch / "lighttpd.conf").write_text(
            f'server.bind = "127.0.0.1"\nserver.port = {port}\n'
            f'server.systemd-socket-activation = "enable"\nserver.upload-dirs = ("{scratch}")\n'
            + blocks("lighttpd")[0].replace(DOCUMENTED_ROOT, str(root)))
        with running(["lighttpd", "-D", "-f", scratch / "lighttpd.conf"], listener,
                     LISTEN_FDS="1") as server:
            check_site(server, socket.AF_INET, ("127.0.0.1", port))


def check_nginx(rcc, scratch):
    _, root = build_with_private_cache(rcc, scratch)
    wrapper_path = str(scratch / "fcgiwrap")
    location = blocks("nginx")[0].replace(DOCUMENTED_ROOT, str(root))
    location = location.replace("/run/fcgiwrap.socket", wrapper_path)
    folders = "".join(f"{use}_temp_path {scratch}/{use};\n"
                      for use in ("client_body", "fastcgi", "proxy", "scgi", "uwsgi"))
    (scratch / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {scratch}/pid; events {{}}\n"
        f"http {{ access_log off; {folders}\n"
        f"server {{ listen unix:{scratch}/http; server_name {werc.HOST}; {location} }} }}\n")
    with socket.create_server(wrapper_path, family=socket.AF_UNIX) as wrapper, \
            running(["fcgiwrap"], wrapper), \
            running(["nginx", "-e", "stderr", "-c", scratch / "nginx.conf"]) as server:
        check_site(server, socket.AF_UNIX, f"{scratch}/http")


def check_httpd(rcc, scratch):
    source, root = build_with_private_cache(rcc, scratch)
    handler = blocks("rc")[1].replace(DOCUMENTED_ROOT, str(root))
    (source / "bin/contrib/rc-httpd/select-handler").write_text(handler)
    follow(blocks("sh")[1], source, rcc, root)
    shutil.rmtree(source)
    for address, status, text in (("/docs/mooring", b"200 OK\r\n", b"<em>flood</em>"),
                                  ("/docs/nowhere", b"404", b"nowhere"),
                                  ("/notes/charts.html", b"200 OK\r\n", b"Content-length: ")):
        request = f"GET {address} HTTP/1.1\r\nHost: {werc.HOST}\r\n\r\n".encode()
        got = sandbox.execute([root / "bin/httpd"], root, {"PATH": "/usr/bin"}, stdin=request)
        assert got.stdout.startswith(b"HTTP/1.1 " + status) and text in got.stdout, (address, got)


with tempfile.TemporaryDirectory() as top:
    globals()[f"check_{sys.argv[2]}"](sys.argv[1], Path(top), *sys.argv[3:])
