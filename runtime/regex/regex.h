// Regular expressions, matched in time that is linear in the subject.
#pragma once

#include "runtime/regex/subject.h"
#include "runtime/regex/syntax.h"

#include <memory>
#include <span>

namespace rc::regex {

/// An expression. It builds its automata as searches need them, so reading one is cheap.
class Regex {
public:
  /// Null if the text is faulty or too big, or has a back-reference or another form that we lack.
  static std::shared_ptr<const Regex> parse(std::string_view text, Options options);
  /// The same, but kept for the next call with this text.
  static std::shared_ptr<const Regex> cached(std::string_view text, Options options);

  virtual ~Regex() = default;

  const Traits& traits() const { return traits_; }

  /// Whether there is a match, which is quicker to learn than where.
  virtual bool matches(std::string_view text, Poll poll = {}) const = 0;

  /// The longest of the matches that start first, as in `search({text, offset})`. The span is false
  /// if there is none.
  virtual Span search(const Subject& subject, Poll poll = {}) const = 0;

  /// Given what `search` found in `spans[0]`, fills in the spans of groups 1 and up.
  virtual void divide(const Subject& subject, std::span<Span> spans, Poll poll = {}) const = 0;

  /// The first line that `matches`, without its newline. The last line need not have one.
  virtual Span findLine(std::string_view lines, Poll poll = {}) const = 0;

protected:
  explicit Regex(const Traits& traits) : traits_(traits) {}

private:
  Traits traits_;
};

} // namespace rc::regex
