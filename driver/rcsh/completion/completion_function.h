// The functions through which a user completes a command's arguments.
#pragma once

#include <string>
#include <vector>

namespace rc {

struct Shell;

struct Offer {
  /// The lines of its standard output.
  std::vector<std::string> words;
  /// Its standard error.
  std::string complaints;
  bool wasKilled = false;
};

/// Runs `complete_NAME`, if there is such a function for the command `words[0]`, with `words` as
/// its arguments.
Offer runCompletionFunction(Shell& shell, const std::vector<std::string>& words);

} // namespace rc
