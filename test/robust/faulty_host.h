// Runs a script in a process of its own, on a host that goes wrong at one chosen step.
#pragma once

#include <rcc/abi/layout.h>

#include <string>
#include <string_view>

namespace rc::testing {

enum class Fault : unsigned char {
  None,
  /// EINTR.
  Interrupted,
  /// A read or a write moves one byte.
  Short,
  /// EAGAIN from a read or a write.
  NotReady,
  /// What the call says when the system is out of something: EMFILE, ENOSPC, EAGAIN and so on.
  Refused,
  /// One allocation fails, or all from then on do.
  NoMemory,
  NoMoreMemory,
  /// SIGTERM comes just before a call of the main process.
  Signal,
};

struct Trial {
  std::string_view script;
  Fault fault = Fault::None;
  /// How many of the steps that could go wrong in this way pass first, in all processes together.
  long step = 0;
  /// If not empty, only calls of this entry of the host count as steps.
  std::string_view entry;
  /// Runs first, and nothing goes wrong in it.
  std::string_view prologue;
  /// How many forked shells the script is to believe that it has above it.
  unsigned generation = 0;
  ToolMode tools = ToolMode::Auto;
  /// Plan 9's, and the line `embedded` in /embedded/f.
  bool hasNameSpace = false;
};

struct Result {
  /// False if the script ended before the step.
  bool struck;
  /// As a shell gives it, or 128 plus the signal.
  int code;
  std::string output;
  std::string errors;
  /// A crash, a hang or a leak of descriptors, in words. Empty if there was none.
  std::string accident;
};

/// Standard input is `input` and a newline.
Result run(const Trial& trial);

} // namespace rc::testing
