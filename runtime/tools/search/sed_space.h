// sed's pattern space and hold space.
#pragma once

#include "runtime/text/text.h"
#include "runtime/tools/support/arguments.h"

#include <string>
#include <utility>

namespace rc::tools::sed {

/// GNU's exit code when a read or a write fails, after which it goes no further.
inline constexpr int gnuFatal = 4;

/// Whether we stand in for a real Plan 9 sed, whose limits and slips a script can see.
inline bool hasLimits(const Invocation& call) { return !isGnu(call) && !call.standalone; }

/// Most lines are never changed, so a space only borrows its text until it must own it.
class Space {
public:
  /// In characters.
  static constexpr std::size_t plan9Capacity = 8192;

  std::string_view text() const { return isBorrowed_ ? borrowed_ : owned_; }
  /// Whether a newline follows the text in memory.
  bool hasNewline() const { return isBorrowed_ && hasNewline_; }

  void borrow(std::string_view text, bool hasNewline) {
    borrowed_ = text;
    isBorrowed_ = true;
    hasNewline_ = hasNewline;
  }
  std::string& own() {
    if (std::exchange(isBorrowed_, false))
      owned_ = borrowed_;
    return owned_;
  }
  /// Takes the value of `text`, and leaves its old memory there.
  void exchange(std::string& text) {
    owned_.swap(text);
    isBorrowed_ = false;
  }
  void copy(const Space& other) {
    owned_ = other.text();
    isBorrowed_ = false;
    isTerminated = other.isTerminated;
  }

  /// False for a last line with no newline, which GNU's writes back as it was.
  bool isTerminated = true;

private:
  std::string_view borrowed_;
  std::string owned_;
  bool isBorrowed_ = false;
  bool hasNewline_ = false;
};

} // namespace rc::tools::sed
