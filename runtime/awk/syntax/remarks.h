// What is noticed about a program while it is compiled, short of an error.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rc::awk {

struct Remarks {
  struct Warning {
    std::uint32_t line;
    std::string text;
  };

  /// The real awk might reject the program, or run it differently.
  bool isDoubtful = false;
  /// What the real awk would say before it ran the program.
  std::vector<Warning> warnings;

  void doubtIf(bool condition) { isDoubtful |= condition; }

  /// gawk gives each warning once.
  void warn(std::uint32_t line, std::string text) {
    for (const Warning& warning : warnings)
      if (warning.text == text)
        return;
    warnings.push_back({line, std::move(text)});
  }
};

} // namespace rc::awk
