#include "runtime/tools/search/sed_stream.h"

#include <cerrno>
#include <utility>

namespace rc::tools::sed {
namespace {

// How much each program reads at once, and so takes from the next reader when it quits.
constexpr std::size_t gnuBuffer = 4096;
constexpr std::size_t plan9Buffer = 8192;

/// GNU's exit code for a read error, after which it opens no more files.
constexpr int gnuFatal = 4;

constexpr std::size_t mostHeld = 4 << 20;

} // namespace

Stream::Stream(Invocation& call, Sources& sources)
    : call_(call), sources_(sources), holdsOutput_(!isGnu(call) && !call.standalone) {}

bool Stream::advance(bool lookingAhead) {
  lookedAhead_ = lookingAhead;
  while (!lines_ || lines_->atEnd()) {
    // GNU takes a directory for an empty file when it is only looking for the last line.
    if (lines_ && lookingAhead && lines_->error() == -EISDIR)
      lines_.reset();
    if (lines_ && lines_->error())
      noteFailure(lines_->error());
    if (abandoned_ || nextSource_ == sources_.size() || failure_ == (isGnu(call_) ? gnuFatal : 1))
      return false;
    if (lines_)
      lines_->finish();
    lines_.reset();
    input_ = sources_.open(nextSource_++);
    if (input_)
      lines_.emplace(*input_, isGnu(call_) ? gnuBuffer : plan9Buffer);
    else
      noteFailure(0);
  }
  return true;
}

void Stream::noteFailure(long readError) {
  lines_.reset();
  failure_ = !isGnu(call_) ? 1 : readError ? gnuFatal : 2;
  if (holdsOutput_ || !sources_.report(readError))
    abandon();
}

bool Stream::read(Space& space) {
  if (!advance(false))
    return false;
  std::string_view line = lines_->next();
  space.terminated = line.ends_with('\n') || !isGnu(call_);
  if (line.ends_with('\n'))
    line.remove_suffix(1);
  space.text += line;
  ++lineNumber_;
  return true;
}

bool Stream::atLastLine() {
  // Plan 9's does not look into the files that remain, which may be empty.
  return isGnu(call_) ? !advance(true)
                      : nextSource_ == sources_.size() && (!lines_ || lines_->atEnd());
}

void Stream::write(std::string_view text, bool terminated) {
  if (holdsOutput_) {
    held_.append(text) += '\n';
    abandoned_ |= held_.size() > mostHeld;
    return;
  }
  endLine();
  call_.write(text);
  owesNewline_ = !terminated;
  if (terminated)
    call_.write("\n");
}

void Stream::endLine() {
  if (std::exchange(owesNewline_, false))
    call_.write("\n");
}

Outcome Stream::finish(int code) {
  if (abandoned_)
    return declined;
  if (lines_ && !isGnu(call_))
    lines_->finish(plan9Buffer, 1);
  else if (lines_ && !lines_->unread().empty() && !isSeekable(*input_))
    lines_->finish(gnuBuffer, lookedAhead_ ? 1 : 0);
  else if (lines_) // GNU seeks back over what it did not use.
    lines_->finish();
  call_.write(held_);
  return failure_ ? failure_ : code;
}

} // namespace rc::tools::sed
