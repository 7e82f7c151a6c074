// The lines that sed reads, across all its files, and the lines that it writes.
#pragma once

#include "runtime/tools/support/reader.h"
#include "runtime/tools/support/sources.h"

namespace rc::tools::sed {

/// The pattern space or the hold space.
struct Space {
  std::string text;
  /// False for a last line with no newline, which GNU writes back as it was.
  bool terminated = true;

  void append(const Space& other) {
    text.append("\n") += other.text;
    terminated = other.terminated;
  }
};

class Stream {
public:
  Stream(Invocation& call, Sources& sources);

  /// Appends the next line to `space`. False at the end.
  bool read(Space& space);
  bool atLastLine();
  std::int64_t lineNumber() const { return lineNumber_; }

  void write(std::string_view text, bool terminated);
  /// Adds the newline that the last line written lacked, if it did.
  void endLine();

  /// Gives up, because the real program would now do something that we do not imitate.
  void abandon() { abandoned_ = true; }
  bool isAbandoned() const { return abandoned_; }

  /// Consumes as much input as the real program would have, and writes what was held back.
  Outcome finish(int code);

private:
  /// Moves on to a file with something left in it.
  bool advance(bool lookingAhead);
  void noteFailure(long readError);

  Invocation& call_;
  Sources& sources_;
  std::optional<LineReader> lines_;
  Input* input_ = nullptr;
  std::size_t nextSource_ = 0;
  std::int64_t lineNumber_ = 0;
  /// Plan 9's sed can fail on any line, so output is held back for as long as we might decline.
  bool holdsOutput_;
  std::string held_;
  bool lookedAhead_ = false;
  bool owesNewline_ = false;
  /// The exit code that a bad file has earned, or 0.
  int failure_ = 0;
  bool abandoned_ = false;
};

} // namespace rc::tools::sed
