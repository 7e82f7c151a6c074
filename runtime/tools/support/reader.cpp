#include "runtime/tools/support/reader.h"

#include <algorithm>
#include <climits>
#include <cstring>

namespace rc::tools {

/// Sums in the lanes of a vector, which the compiler keeps to one byte each.
std::size_t countNewlines(std::string_view text) {
  using Lanes [[gnu::vector_size(32)]] = unsigned char;
  std::size_t count = 0;
  while (text.size() >= sizeof(Lanes)) {
    const std::size_t rounds = std::min<std::size_t>(text.size() / sizeof(Lanes), UCHAR_MAX);
    Lanes sums{};
    for (std::size_t round = 0; round < rounds; ++round) {
      Lanes bytes;
      std::memcpy(&bytes, text.data() + round * sizeof bytes, sizeof bytes);
      sums -= reinterpret_cast<Lanes>(bytes == '\n');
    }
    for (std::size_t lane = 0; lane < sizeof sums; ++lane)
      count += sums[lane];
    text.remove_prefix(rounds * sizeof(Lanes));
  }
  return count + std::count(text.begin(), text.end(), '\n');
}

LineReader::LineReader(Input& input, std::size_t readSize)
    : input_(input), readSize_(readSize), whole_(input.peek()), unread_(whole_.value_or("")),
      ended_(whole_.has_value()) {}

std::string_view LineReader::next() {
  std::size_t newline = unread_.find('\n');
  while (newline == std::string_view::npos) {
    const std::size_t searched = unread_.size();
    if (!fill())
      break;
    newline = unread_.find('\n', searched);
  }
  const std::string_view line =
      newline == std::string_view::npos ? unread_ : unread_.substr(0, newline + 1);
  unread_.remove_prefix(line.size());
  return line;
}

bool LineReader::fill() {
  if (ended_)
    return false;
  const std::size_t kept = unread_.size();
  if (kept > 0 && unread_.data() != buffer_.data())
    std::memmove(buffer_.data(), unread_.data(), kept);
  // It never shrinks, since growing again would clear it before each read.
  buffer_.resize(std::max(buffer_.size(), kept + readSize_));
  const long count = input_.read({buffer_.data() + kept, readSize_});
  unread_ = {buffer_.data(), kept + std::max(count, 0L)};
  error_ = std::min(count, 0L);
  ended_ = count <= 0;
  return !ended_;
}

void LineReader::finish(std::size_t unit, std::size_t lookahead) {
  if (!whole_)
    return;
  const std::size_t used = whole_->size() - unread_.size() + lookahead;
  input_.skip(std::min(whole_->size(), (used + unit - 1) / unit * unit));
}

} // namespace rc::tools
