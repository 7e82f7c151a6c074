#include "runtime/tools/search/sed_input.h"

#include "runtime/regex/subject.h"
#include "runtime/text/text.h"
#include "runtime/tools/search/sed_space.h"

#include <cerrno>

namespace rc::tools::sed {
namespace {

// How much each program reads at once, and so takes from the next reader when it quits.
constexpr std::size_t gnuBuffer = 4096;
constexpr std::size_t plan9Buffer = 8192;

/// How many bytes Plan 9 waits for before it judges a character that starts with `lead`.
std::size_t bytesAwaited(char lead, Dialect dialect) {
  const auto byte = static_cast<unsigned char>(lead);
  return byte < 0x80 ? 1 : byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : longestRune(dialect);
}

} // namespace

Lines::Lines(Invocation& call, Sources& sources, bool quits)
    : call_(call), sources_(sources), quits_(quits) {}

std::optional<Line> Lines::nextSlowly() {
  while (advance(false)) {
    const std::string_view lines = buffer_->lines();
    if (hasLimits(call_) && buffer_->offset() >= waryUntil_ &&
        (contains(lines, '\0') || !isUtf8(lines, longestRune(call_.dialect)) ||
         hasLineOver(lines, Space::plan9Capacity)))
      waryUntil_ = buffer_->offset() + lines.size();
    if (buffer_->offset() < waryUntil_) {
      if (const auto line = takeAsPlan9())
        return line;
      continue;
    }
    plain_ = lines.substr(0, regex::lastNewline(lines) + 1);
    if (!plain_.empty())
      return takePlain();
    buffer_->drop(lines.size());
    ++number_;
    return Line{lines, false};
  }
  return std::nullopt;
}

/// Plan 9's sed drops NULs, replaces what it cannot decode, and cuts a long line short. What is too
/// near the end of a file to be decoded is lost, newlines and all.
std::optional<Line> Lines::takeAsPlan9() {
  mended_.clear();
  std::size_t at = 0;
  bool isEnded = false;
  for (std::size_t characters = 0; !isEnded;) {
    if (!awaitCharacter(at)) {
      at = buffer_->unread().size();
      break;
    }
    const std::string_view rest = buffer_->unread().substr(at);
    const Character next = firstCharacter(rest.substr(0, longestRune(call_.dialect)));
    at += next.size;
    isEnded = next.code == '\n';
    if (!isEnded && next.code != 0 && characters++ < Space::plan9Capacity)
      mended_ += next.size == 1 && isHigh(rest[0]) ? "\uFFFD" : rest.substr(0, next.size);
  }
  buffer_->drop(at);
  passed_ += at;
  if (!isEnded && mended_.empty())
    return std::nullopt;
  ++number_;
  return Line{mended_, false};
}

bool Lines::atLast() {
  if (isGnu(call_))
    return !advance(true);
  // Plan 9's does not look into the files that remain, which may be empty.
  return nextSource_ == sources_.size() && (!buffer_ || !awaitCharacter(0));
}

/// Reads until Plan 9's sed could judge the character `at` bytes ahead. False if it never can.
bool Lines::awaitCharacter(std::size_t at) {
  const auto isThere = [&](std::string_view text) {
    return text.size() > at &&
           (call_.standalone || text.size() >= at + bytesAwaited(text[at], call_.dialect));
  };
  while (!isThere(buffer_->unread()))
    if (!buffer_->fill())
      return false;
  return true;
}

/// Moves on to a file with something left in it.
bool Lines::advance(bool lookingAhead) {
  const bool gnu = isGnu(call_);
  lookedAhead_ = lookingAhead;
  while (!buffer_ || (buffer_->unread().empty() && !buffer_->fill())) {
    if (buffer_) {
      // Plan 9's takes a failed read for the end, as GNU's does when it looks for the last line.
      const long error = buffer_->error();
      buffer_->finish();
      buffer_.reset();
      if (error != 0 && gnu && (!lookingAhead || error != -EISDIR))
        noteFailure(error);
    }
    if (mustDecline_ || nextSource_ == sources_.size() || failure_ == (gnu ? gnuFatal : 1))
      return false;
    const bool isShared = sources_.isStandardInput(nextSource_);
    input_ = sources_.open(nextSource_++);
    waryUntil_ = 0;
    if (input_)
      buffer_.emplace(*input_, !quits_ || !isShared ? LineBuffer::usualRead
                               : gnu                ? gnuBuffer
                                                    : plan9Buffer);
    else if (gnu || !isShared)
      noteFailure(isShared ? -EBADF : 0);
  }
  return true;
}

void Lines::noteFailure(long readError) {
  failure_ = !isGnu(call_) ? 1 : readError ? gnuFatal : 2;
  mustDecline_ = !sources_.report(readError);
}

int Lines::finish() {
  if (!buffer_)
    return failure_;
  if (!isGnu(call_)) {
    awaitCharacter(0); // It always looks ahead.
    buffer_->finish(plan9Buffer, 1);
  } else if (!buffer_->unread().empty() && !isSeekable(*input_)) {
    buffer_->finish(gnuBuffer, lookedAhead_ ? 1 : 0);
  } else { // GNU's seeks back over what it did not use.
    buffer_->finish();
  }
  return failure_;
}

} // namespace rc::tools::sed
