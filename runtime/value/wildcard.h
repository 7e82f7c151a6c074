// Patterns: words in which `wildcardMark` stands before each active `*`, `?` and `[`.
#pragma once

#include "runtime/value/list.h"

#include <optional>

namespace rc {

/// The pattern that an unquoted word stands for.
std::string markWildcards(std::string_view text);
/// The word that a pattern was written as.
std::string unmarkWildcards(std::string_view pattern);

inline bool hasWildcards(std::string_view pattern) {
  return pattern.find(wildcardMark) != std::string_view::npos;
}

/// The unit of a pattern: a star, or a test of one character.
struct PatternItem {
  enum class Kind : unsigned char { Character, Any, Class, Star, Unclosed };
  Kind kind;
  /// The character, or what stands between the brackets.
  std::string_view text;

  bool accepts(char32_t code) const;
};

/// Consumes the first item of a pattern that is not empty.
PatternItem takeItem(std::string_view& pattern);

/// The offset after the first match, from `at` on, of a pattern that has no star.
std::optional<Size> seekPattern(std::string_view subject, Size at, std::string_view pattern);

/// Whether the pattern covers the whole subject. Takes O(subject × pattern) at worst.
bool matches(std::string_view subject, std::string_view pattern);

bool matchesAny(const Word& subject, const Value& patterns);

} // namespace rc
