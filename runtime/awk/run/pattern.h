// A regular expression as a dialect reads it.
#pragma once

#include "runtime/awk/dialect.h"
#include "runtime/regex/regex.h"

#include <string>

namespace rc::awk {

struct Pattern {
  Pattern() = default;
  /// Only a constant has had gawk's warnings given for it.
  Pattern(std::string_view source, const Dialect& dialect, bool isConstant);

  /// For gawk in a UTF-8 locale.
  const regex::Regex& forCharacters() const;

  std::string text;
  /// Null if it is faulty.
  std::shared_ptr<const regex::Regex> regex;
  /// The real awk might read it in another way, or warn of it.
  bool isDoubtful = false;

private:
  mutable std::shared_ptr<const regex::Regex> wide_;
};

} // namespace rc::awk
