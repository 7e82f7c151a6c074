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

  /// A constant that is known to be sound. It is parsed if it is ever used.
  static Pattern deferred(std::string_view source, const Dialect& dialect);

  const regex::Regex& regex() const { return regex_ ? *regex_ : parseDeferred(); }
  /// For gawk in a UTF-8 locale.
  const regex::Regex& forCharacters() const;

  std::string text;
  /// It has no `regex`.
  bool isFaulty = false;
  /// The real awk might read it in another way, or warn of it.
  bool isDoubtful = false;
  /// That too, but only where it matters which part of the text matches.
  bool hasDoubtfulExtent = false;

private:
  const regex::Regex& parseDeferred() const;

  const Dialect* dialect_ = nullptr;
  mutable std::shared_ptr<const regex::Regex> regex_, wide_;
};

} // namespace rc::awk
