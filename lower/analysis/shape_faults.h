// The run-time errors that shape inference can foresee.
#pragma once

#include "frontend/script.h"

#include <vector>

namespace rc {

struct ShapeFault {
  enum class Kind : std::uint8_t {
    EmptyInConcat,
    MismatchedConcat,
    RedirectionTarget,
    VariableName
  };
  Kind kind;
  std::uint32_t line;
  /// The whole concatenation, the file name or the variable name.
  Range range;
  /// The lengths on either side of the caret. The other kinds have only `left`.
  std::size_t left;
  std::size_t right;
};

/// The script must have no errors.
std::vector<ShapeFault> findShapeFaults(const Script& script);

} // namespace rc
