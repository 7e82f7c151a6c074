"""What every lit test may use. docs/testing.md lists it."""
import os

import lit.formats


def configure(config):
    config.name = "rcc"
    config.suffixes = [".rc", ".test"]
    config.excludes = ["Inputs"]
    config.test_format = lit.formats.ShTest(execute_external=True)
    config.test_source_root = f"{config.source}/test"
    config.test_exec_root = f"{config.build}/test"

    config.environment["PATH"] = f"{config.llvm_tools}:/usr/bin:/bin:/usr/sbin:/sbin"
    config.environment["PYTHONPATH"] = config.test_source_root
    config.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    config.environment["XDG_CACHE_HOME"] = f"{config.test_exec_root}/cache"
    config.environment.update(item for item in os.environ.items() if item[0].startswith("RCC_"))

    config.substitutions += [
        ("%rcc", f"{config.build}/bin/rcc"),
        ("%rcsh", f"{config.build}/bin/rcsh"),
        ("%python", config.python),
        ("%root", config.source),
        ("%build", config.build),
        ("%resources", config.resources),
    ]
    for tree in ("plan9port", "werc"):
        if folder := os.environ.get(f"RCC_{tree.upper()}"):
            config.environment[f"RCC_{tree.upper()}"] = os.path.abspath(folder)
            config.substitutions.append((f"%{tree}", os.path.abspath(folder)))
            config.available_features.add(tree)
    if config.sanitized:
        config.available_features.add("sanitized")
    if config.has_editor:
        config.available_features.add("editor")
    if os.geteuid() == 0:
        config.available_features.add("root")


configure(config)  # noqa: F821 (lit supplies it)
