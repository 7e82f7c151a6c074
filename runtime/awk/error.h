// What is thrown when a program cannot be compiled or cannot go on.
#pragma once

#include <cstdint>
#include <string>

namespace rc::awk {

struct Error {
  enum class Kind : std::uint8_t {
    /// The program's own fault, which a real awk would report too.
    Mistake,
    /// The program uses an extension that only the real awk has.
    Unsupported,
    /// A real awk would crash here, or use up the memory.
    Exhaustion,
  };

  Kind kind;
  /// Zero if no line of the program is to blame.
  std::uint32_t line;
  std::string message;
};

} // namespace rc::awk
