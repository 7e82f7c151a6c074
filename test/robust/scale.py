"""Runs the large workloads within the caps."""
import engine
from large import CAPPED, WORKLOADS

# These spend their time in the runtime and the kernel, which are the same for a compiled program.
SAME_WHEN_COMPILED = {"deep_dot_files", "deep_eval", "big_directory", "background_jobs",
                      "substitutions"}
# What to divide a size by, where only scaling.py can afford to compile it in full.
DIVISORS = {"flat_script": 50, "long_function": 50, "chains": 10}


class Scale(engine.Case):
    pass


def test_of(name, workload):
    def test(self):
        if self.engine.compiles and name in SAME_WHEN_COMPILED:
            self.skipTest("covered by rcsh")
        divisor = DIVISORS.get(name, 1) if self.engine.compiles else 1
        script, output = workload.make(workload.size // divisor, self.folder)
        self.expect(script, output.encode(), launcher=CAPPED)
    return test


for name, workload in WORKLOADS.items():
    setattr(Scale, f"test_{name}", test_of(name, workload))

engine.main()
