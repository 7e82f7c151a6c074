// Infers what each register of an awk program can hold.
#pragma once

#include "runtime/awk/code/program.h"

namespace rc::awk {

/// A set of kinds of value.
struct Type {
  static constexpr unsigned number = 1;
  /// The value of a variable that has not been assigned.
  static constexpr unsigned unset = 2;
  /// A string, whose holders are counted.
  static constexpr unsigned text = 4;
  /// An array or a pattern.
  static constexpr unsigned other = 8;
  static constexpr unsigned scalar = number | unset | text;

  bool isNumber() const { return (kinds & ~number) == 0; }
  /// Its number is its own bits, or else 0.
  bool isNumberOrUnset() const { return (kinds & ~(number | unset)) == 0; }
  bool mayBeNumber() const { return kinds & number; }
  bool mayBeText() const { return kinds & text; }

  unsigned kinds = 0;
};

/// One type for the whole life of each register. Temporaries for numbers are registers of their
/// own, so little is lost by that.
///
/// A command line can put text in any global. That is allowed for in those that the program never
/// assigns, and for the others the runtime falls back on the evaluator.
class Types {
public:
  explicit Types(const Program& program);

  Type of(Register place) const;

private:
  void start();
  void follow(const Instruction& instruction, std::size_t routine);
  void include(Type& type, unsigned kinds);

  const Program& program_;
  std::vector<Type> registers_, results_;
  bool changed_ = true;
};

} // namespace rc::awk
