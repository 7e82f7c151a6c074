// Matching regular expressions, with the C library where nothing simpler will do.
#pragma once

#include "runtime/regex/expression.h"

#include <regex.h>

#include <memory>

namespace rc::tools {

class Regex {
public:
  /// Null where `Pattern::parse` is.
  static std::shared_ptr<const Regex> parse(std::string_view text, Syntax syntax, bool ignoreCase);
  static std::shared_ptr<const Regex> cached(std::string_view text, Syntax syntax, bool ignoreCase);

  Regex(Pattern pattern, bool plan9) : pattern_(std::move(pattern)), plan9_(plan9) {}
  Regex(const Regex&) = delete;
  ~Regex();

  const Traits& traits() const { return pattern_.traits; }
  bool matches(std::string_view subject) const;

private:
  friend class Matches;

  /// Where the match and each group start and end. Negative for a group that took no part.
  struct Spans {
    static constexpr unsigned capacity = 10;
    regoff_t starts[capacity];
    regoff_t ends[capacity];
  };

  /// Finds the first match in `text`, and fills `count` of the spans.
  bool search(std::string_view text, bool startsLine, unsigned count, Spans& spans) const;
  std::size_t searchRow(std::string_view text, bool startsLine) const;
  void compile() const;

  Pattern pattern_;
  bool plan9_;
  /// Compiling takes tens of microseconds, so it waits for a subject that might match.
  mutable std::optional<regex_t> automaton_;
};

/// The successive matches in a subject, as the expression's own `s///g` would find them.
class Matches {
public:
  Matches(const Regex& regex, std::string_view subject, bool withGroups);

  /// Plan 9 edits in place, so for `^` what precedes the rest of the subject is `edited`.
  bool next(std::string_view edited = {});

  /// Part of the subject; group 0 is the whole match. Null if the group took no part.
  std::string_view group(int number) const;

private:
  friend class Regex;

  bool searchFrom(std::size_t from, bool startsLine);
  std::string_view searched() const { return offsets_.empty() ? subject_ : narrowed_; }

  const Regex& regex_;
  std::string_view subject_;
  /// One byte for each character, and where each starts. Both are empty if the subject will do.
  std::string narrowed_;
  std::vector<std::size_t> offsets_;
  unsigned spanCount_;
  /// Counted from `base_`.
  Regex::Spans spans_;
  std::size_t base_ = 0;
  bool started_ = false;
};

} // namespace rc::tools
