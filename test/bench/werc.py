"""werc's page, blog and feed against 9base."""
import sandbox
from bench import report
from bench.measure import Trial, measure
from real.werc import HOST, REQUESTS, UNDER_NINE_BASE, Werc, environment


def compare(bench, title, site, program):
    rows = []
    for name in ("page", "blog", "feed"):
        address, sign = REQUESTS[name]
        page = sandbox.execute(UNDER_NINE_BASE, site.folder, environment(address)).stdout
        assert sign in page, f"9base did not serve the {name}"
        trials = [Trial(command, page, site.folder, environment(address))
                  for command in (program, [bench.rcsh, "werc.rc"], UNDER_NINE_BASE)]
        measure(trials, bench.options)
        rows.append([name, *map(report.milliseconds, trials), report.ratio(trials[-1], trials[0]),
                     trials[0].processes, trials[-1].processes])
    report.table(title, ["Request", "rcc, ms", "rcsh, ms", "9base, ms", "rcc, times as fast",
                         "Processes, rcc", "Processes, 9base"], rows)


def werc(bench):
    """werc's page, blog and feed against 9base; needs $RCC_WERC"""
    site = Werc(bench.scratch)
    compare(bench, "werc, with its cache of formatted text warm", site,
            site.compile(bench.rcc, "werc"))

    root = site.folder.parent
    (site.folder / "werc").unlink()
    with open(root / "etc/initrc.local", "a") as settings:
        print("formatter=(awk -f bin/contrib/md2html.awk)", file=settings)
    # 9base's awk cuts a heading short at a letter outside ASCII, and ours does not.
    for post in (root / "sites" / HOST).rglob("*.md"):
        post.write_bytes(post.read_text(encoding="utf-8").encode("ascii", "replace"))
    compiler = [*bench.rcc, "-w", "--tools=9base", "--embed-dir", root, "--exclude", "sites"]
    whole = Trial([*compiler, site.folder / "werc.rc", "-o", site.folder / "werc"], status="0")
    measure([whole], bench.options)
    compare(bench, "werc as one file, with no cache", site, [site.folder / "werc"])
    report.table("Compiling whole werc", ["ms"], [[report.milliseconds(whole)]])
