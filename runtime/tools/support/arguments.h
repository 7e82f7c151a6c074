// Reading a tool's command line.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

using Words = std::span<const std::string_view>;

/// A whole argument, which the shell follows with a NUL.
inline const char* cString(std::string_view word) { return word.data(); }

inline bool isGnu(const Invocation& call) { return call.dialect == Dialect::Gnu; }
/// The most bytes in a character that a Plan 9 program can decode.
inline std::size_t longestRune(Dialect dialect) { return dialect == Dialect::NineBase ? 3 : 4; }
inline bool isOption(std::string_view word) { return word.size() > 1 && word.front() == '-'; }

/// Whether the only argument is --help or --version, which every GNU program answers.
inline bool asksForHelp(Words words) {
  return words.size() == 1 && (words[0] == "--help" || words[0] == "--version");
}

/// Scans short options as getopt does, but with no global state.
class Options {
public:
  static constexpr char unknown = '?';

  /// In `letters`, a colon follows each option that takes a value. Most GNU programs also accept
  /// options after operands, which count as unknown here; a leading `+` marks one that does not.
  Options(const Invocation& call, std::string_view letters)
      : Options(call, call.arguments, letters) {}
  /// For a tool that has taken some arguments itself, and has `words` left.
  Options(const Invocation& call, Words words, std::string_view letters);

  /// The next option's letter, or `unknown`, or 0 after the last.
  char next();
  std::string_view value() const { return value_; }
  /// Whether the value was in the same word as its option.
  bool isAttached() const { return attached_; }
  Words operands() const { return rest_; }

  /// Scans all the options, for `has`. False if one is unknown.
  bool scan();
  bool has(char letter) const { return (seen_ & bit(letter)) != 0; }

private:
  static std::uint64_t bit(char letter) { return std::uint64_t{1} << (letter & 63); }

  Words rest_;
  std::string_view letters_;
  std::string_view cluster_;
  std::string_view value_;
  std::uint64_t seen_ = 0;
  bool permutes_;
  bool attached_ = false;
};

} // namespace rc::tools
