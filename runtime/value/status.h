// $status, and its relation to the way a process ends.
#pragma once

#include "runtime/value/list.h"

namespace rc {

/// How a program or a subshell ended.
struct Ending {
  int code = 0;
  /// If not 0, the signal that ended it.
  int signal = 0;
  bool dumpedCore = false;

  static Ending fromWaitStatus(int status);
  bool succeeded() const { return code == 0 && signal == 0; }
  List status() const;
};

/// A status made only of `0` and `|` is true.
inline bool isTrue(std::string_view status) {
  return status.find_first_not_of("0|") == std::string_view::npos;
}

int exitCode(const Word& status);

inline constexpr Value noMatchStatus = value("no match");
inline constexpr Value falseStatus = value("false");

} // namespace rc
