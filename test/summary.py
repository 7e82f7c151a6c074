"""Adds up the JUnit reports of ctest and lit in the given build folders."""
import argparse
import collections
import pathlib
import sys
from xml.etree import ElementTree


def outcomes(report):
    """Maps each test in the report to passed, failed or skipped."""
    found = {}
    for case in ElementTree.parse(report).iter("testcase"):
        skipped = case.find("skipped")
        # ctest also calls a test skipped when its program is missing.
        missing = skipped is not None and "Unable to find" in skipped.get("message", "")
        failed = missing or case.find("failure") is not None
        name = "/".join(dict.fromkeys([case.get("classname"), case.get("name")]))
        found[name] = "failed" if failed else "passed" if skipped is None else "skipped"
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--failed", action="append", default=[], metavar="STEP",
                        help="a step that failed, perhaps before any test could")
    parser.add_argument("builds", nargs="+", type=pathlib.Path)
    options = parser.parse_args()

    totals = collections.Counter()
    for build in (build for build in options.builds if (build / "ctest.xml").exists()):
        tests = outcomes(build / "ctest.xml")
        # To ctest, all of lit is one test. That verdict counts only if lit left no report.
        if (build / "lit.xml").exists():
            del tests["lit"]
            tests.update(outcomes(build / "lit.xml"))
        totals.update(tests.values())
        for name in (name for name, outcome in tests.items() if outcome == "failed"):
            print(f"FAILED in {build}: {name}")
    for step in options.failed:
        print(f"FAILED step: {step}")
    totals["failed"] = max(totals["failed"], len(options.failed))
    if totals["skipped"]:
        print(f"{totals['skipped']} skipped")
    print(f"{totals['passed']} passed, {totals['failed']} failed")
    return 1 if totals["failed"] or not totals["passed"] else 0


if __name__ == "__main__":
    sys.exit(main())
