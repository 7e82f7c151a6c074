"""How long the language server takes to answer a change to a long script."""
import statistics
import time

from bench import report
from bench.long_script import long_script
from lsp.client import Client

LINES = 5000


def editing(bench):
    """from a change to 5,000 lines until the language server's diagnostics; the aim is 50 ms"""
    client, uri = Client([bench.rcc[0], "--lsp"]), (bench.scratch / "edited.rc").as_uri()
    client.start()
    client.open(uri, long_script(LINES))
    client.receive()
    rows = []
    for label, text in [("A whole command", "echo $root;"), ("A brace left open", "fn half {")]:
        times = []
        for _ in range(10 * bench.options.rounds):
            start = time.perf_counter()
            client.change(uri, (1, 0, 0, text))
            client.receive()
            times.append((time.perf_counter() - start) * 1000)
            client.change(uri, (1, 0, len(text), ""))
            client.receive()
        rows.append([label, report.figure(statistics.median(times)), report.figure(max(times))])
    client.stop()
    report.table(f"Language server, {LINES:,} lines", ["Change", "Median, ms", "Worst, ms"], rows)
