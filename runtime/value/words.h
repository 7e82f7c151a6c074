// The operators on lists. They need no shell, so the compiler folds constants with them too.
#pragma once

#include "runtime/value/list.h"

namespace rc {

enum class ConcatError : unsigned char { None, EmptyList, Mismatch };

/// Whether lists of these lengths can be joined by `^`.
constexpr ConcatError checkConcat(Size left, Size right) {
  if (left == right)
    return ConcatError::None;
  if (left == 0 || right == 0)
    return ConcatError::EmptyList;
  return left == 1 || right == 1 ? ConcatError::None : ConcatError::Mismatch;
}

/// parts[0]^parts[1]^..., from the left.
ConcatError concatenate(Parts parts, List& result);

/// The words with `separator` between them.
std::string joinText(const Value& list, char separator = ' ');

/// $list(subscripts)
List subscript(const Value& list, const Value& subscripts);

/// The words of command output, which any character of `separators` ends. NULs are dropped.
List splitOutput(std::string output, std::string_view separators);

/// The fields between the separators, empty ones too.
List splitFields(std::string_view text, char separator);

} // namespace rc
