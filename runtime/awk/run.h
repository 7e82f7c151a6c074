// Running a compiled program.
#pragma once

#include "runtime/awk/code/program.h"
#include "runtime/awk/world.h"

namespace rc::awk {

/// What the command line and the environment say.
struct Settings {
  /// ARGV[0], and the rest of it.
  std::string_view name;
  std::span<const std::string_view> operands;
  /// From -v and -F, each as `name=value`.
  std::vector<std::string> assignments;
  /// The name of the locale, if characters may be UTF-8's.
  std::string_view locale;
};

/// Gives the exit code. An `Error` is thrown once what was printed before it has been written.
int run(const Program& program, const Settings& settings, World& world);

} // namespace rc::awk
