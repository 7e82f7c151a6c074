// The part of reading a regular expression that deals with single characters.
#pragma once

#include "runtime/regex/expression.h"

namespace rc::tools {

/// Reads the atoms that match one character: literals, escapes, `.` and bracket expressions.
class SetParser {
protected:
  SetParser(std::string_view text, Syntax syntax, bool ignoreCase)
      : text_(text), syntax_(syntax), ignoreCase_(ignoreCase) {}

  struct Atom {
    ByteSet set;
    /// Whether it holds all that lies outside ASCII, as `.` does.
    bool isWide = false;
  };

  std::optional<Atom> characterSet();

  bool isBasic() const {
    return syntax_ == Syntax::GrepBasic || syntax_ == Syntax::SedBasic || syntax_ == Syntax::Expr;
  }

  std::string_view text_;
  Syntax syntax_;
  Pattern pattern_;

private:
  std::optional<char> character();
  std::optional<char> escaped();
  std::optional<char> member();
  std::optional<Atom> bracket();
  bool namedClass(std::string_view name, ByteSet& set);
  bool range(char low, ByteSet& set);
  Atom complement(ByteSet set) const;
  bool isSed() const { return syntax_ == Syntax::SedBasic || syntax_ == Syntax::SedExtended; }

  bool ignoreCase_;
  int brackets_ = 0;
};

/// Appends a POSIX atom that matches `set`.
void appendPosix(const ByteSet& set, std::string& posix);

} // namespace rc::tools
