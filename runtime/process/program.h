// Starting real programs.
#pragma once

#include "runtime/value/status.h"

#include <variant>

namespace rc {

struct Shell;

/// How a command that would be a process in plan9port stands to the shell that runs it.
enum class Launch : bool {
  /// The shell waits for it, and reports a signal that ends it.
  AsChild,
  /// Nothing follows it in its subshell, so it takes that subshell's place. A signal that ends it
  /// is left for the subshell's parent to report.
  InPlace,
};

/// A program that was launched in place of a pipeline stage, and that its pipeline will wait for.
struct StillRunning {};
using Progress = std::variant<Ending, StillRunning>;

/// A program that cannot start is reported, and ends with code 1.
Progress startProgram(Shell& shell, const std::string& name, const Value& arguments, Launch launch);

/// Starts `file` with `name` as its argument 0, and gives its id or a negated errno value. The
/// caller has a process of its own, and must wait for the program.
int spawnProgram(Shell& shell, const std::string& file, const char* name, const Value& arguments);

} // namespace rc
