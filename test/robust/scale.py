"""Runs the large workloads at full size, within the caps."""
import engine
from large import CAPPED, WORKLOADS


class Scale(engine.Case):
    pass


def test_of(workload):
    def test(self):
        script, output = workload.make(workload.size, self.folder)
        self.expect(script, output.encode(), launcher=CAPPED)
    return test


for name, each in WORKLOADS.items():
    setattr(Scale, f"test_{name}", test_of(each))

engine.main()
