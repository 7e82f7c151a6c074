#include "runtime/tools/search/line_buffer.h"

#include "runtime/regex/subject.h"
#include "runtime/text/text.h"
#include "runtime/tools/support/sources.h"

#include <algorithm>
#include <cstring>

namespace rc::tools {

LineBuffer::LineBuffer(Input& input, std::size_t readSize, bool splitsAtNul)
    : input_(input), readSize_(readSize), splitsAtNul_(splitsAtNul) {
  const auto text = input.peek();
  if (!text)
    return;
  if (splitsAtNul && contains(*text, '\0')) {
    makeRoom(text->size());
    accept(text->copy(buffer_.get(), text->size()));
  } else {
    unread_ = *text;
  }
  peeked_ = whole_ = text->size();
  ended_ = true;
}

bool LineBuffer::fill() {
  if (ended_)
    return false;
  makeRoom(readSize_);
  const long count = input_.read({buffer_.get() + unread_.size(), readSize_});
  ended_ = count <= 0;
  if (ended_) {
    error_ = count;
    whole_ = unread_.size();
  } else {
    accept(count);
  }
  return !ended_;
}

/// Puts what is unread at the start of a buffer that has `room` after it.
void LineBuffer::makeRoom(std::size_t room) {
  const std::size_t kept = unread_.size();
  if (kept + room > capacity_) {
    capacity_ = 2 * kept + room + 1024;
    auto bigger = std::make_unique_for_overwrite<char[]>(capacity_);
    unread_.copy(bigger.get(), kept);
    buffer_ = std::move(bigger);
  } else if (unread_.data() != buffer_.get()) {
    std::memmove(buffer_.get(), unread_.data(), kept);
  }
  unread_ = {buffer_.get(), kept};
}

/// Takes in `count` bytes that were put after what is unread.
void LineBuffer::accept(std::size_t count) {
  char* const fresh = buffer_.get() + unread_.size();
  if (splitsAtNul_ && contains({fresh, count}, '\0')) {
    std::replace(fresh, fresh + count, '\0', '\n');
    sawNul_ = true;
  }
  if (const std::size_t last = regex::lastNewline({fresh, count}); last != regex::nowhere)
    whole_ = unread_.size() + last + 1;
  unread_ = {buffer_.get(), unread_.size() + count};
}

void LineBuffer::finish(std::size_t unit, std::size_t lookahead) {
  if (peeked_)
    input_.skip(std::min(*peeked_, (offset_ + lookahead + unit - 1) / unit * unit));
  else if (unit == 1 && !unread_.empty() && isSeekable(input_))
    input_.giveBack(unread_.size());
}

void LineBuffer::drain() {
  do
    drop(unread_.size());
  while (fill());
}

bool hasLineOver(std::string_view text, std::size_t limit) {
  while (text.size() > limit) {
    const std::size_t last = regex::lastNewline(text.substr(0, limit + 1));
    if (last == regex::nowhere)
      return true;
    text.remove_prefix(last + 1);
  }
  return false;
}

} // namespace rc::tools
