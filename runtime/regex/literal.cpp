#include "runtime/regex/literal.h"

#include <bit>
#include <cstring>
#include <utility>

namespace rc::regex {
namespace {

using Bytes = char __attribute__((vector_size(16)));
using Halves = std::uint64_t __attribute__((vector_size(16)));

/// A guess at how seldom a byte is seen in text. The first byte of a long character is common.
std::size_t rarity(char byte) {
  constexpr std::string_view commonestFirst = " etaoinsr0l1hdc2u.m/p-fg,wybvk";
  const bool leads = (byte & 0xC0) == 0xC0;
  return 8 + (leads ? 0 : std::min(commonestFirst.find(byte), commonestFirst.size()));
}

char lower(char c) { return isUpper(c) ? static_cast<char>(c | 0x20) : c; }

Bytes load(const char* place) {
  Bytes bytes;
  std::memcpy(&bytes, place, sizeof bytes);
  return bytes;
}

void encode(char32_t code, std::string& text) {
  const int extra = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(0xFF80 >> extra | code >> 6 * extra);
  for (int left = extra; left-- > 0;)
    text += static_cast<char>(0x80 | (code >> 6 * left & 0x3F));
}

} // namespace

/// Walks the parts of a tree that every match passes through, and keeps the best run.
class Literal::Finder {
public:
  Finder(Literal& best, Encoding encoding) : best_(best), encoding_(encoding) {}

  void walk(const Node& node) {
    switch (node.kind) {
    case Node::Kind::Character:
      if (node.value >= 0x80 && encoding_ != Encoding::Bytes)
        encode(node.value, run_);
      else
        run_ += static_cast<char>(node.value);
      return;
    case Node::Kind::Sequence:
    case Node::Kind::Group:
      for (const Node& child : node.children)
        walk(child);
      return;
    case Node::Kind::Anchor:
      best_.isWhole_ = false;
      return;
    case Node::Kind::Repeat:
      if (node.least > 0)
        walk(node.children[0]);
      [[fallthrough]];
    default:
      best_.isWhole_ = false;
      endRun();
    }
  }

  void endRun() {
    std::size_t score = 0;
    for (const char byte : run_)
      score += rarity(byte);
    if (score > bestScore_) {
      bestScore_ = score;
      best_.text_ = run_;
      best_.isPrefix_ = isFirstRun_;
    }
    run_.clear();
    isFirstRun_ = false;
  }

private:
  Literal& best_;
  Encoding encoding_;
  std::string run_;
  std::size_t bestScore_ = 0;
  bool isFirstRun_ = true;
};

Literal::Literal(const Tree& tree) : ignoresCase_(tree.options.ignoreCase) {
  Finder finder(*this, tree.options.encoding);
  finder.walk(tree.root);
  finder.endRun();
  isWhole_ &= !empty();
  if (ignoresCase_)
    std::ranges::transform(text_, text_.begin(), lower);
  auto& [rarest, second] = probes_;
  for (std::size_t index = 1; index < size(); ++index) {
    if (rarity(text_[index]) > rarity(text_[rarest]))
      second = std::exchange(rarest, index);
    else if (second == rarest || rarity(text_[index]) >= rarity(text_[second]))
      second = index;
  }
}

bool Literal::isAt(const char* place) const {
  for (const char byte : text_)
    if (const char seen = *place++; byte != (ignoresCase_ ? lower(seen) : seen))
      return false;
  return true;
}

// Tries sixteen places at once, by the two rarest bytes.
std::size_t Literal::findLong(std::string_view text, std::size_t from) const {
  if (text.size() < from + size())
    return nowhere;
  const std::size_t places = text.size() - size() + 1;
  if (places < sizeof(Bytes)) {
    for (std::size_t at = from; at < places; ++at)
      if (isAt(&text[at]))
        return at;
    return nowhere;
  }

  const Bytes blur = Bytes{} + static_cast<char>(ignoresCase_ ? 0x20 : 0);
  const Bytes wanted[] = {blur | text_[probes_[0]], blur | text_[probes_[1]]};
  const char* const seen[] = {text.data() + probes_[0], text.data() + probes_[1]};
  std::size_t wasted = 0;
  for (std::size_t next = from; next < places; next += sizeof(Bytes)) {
    const std::size_t block = std::min(next, places - sizeof(Bytes));
    const auto hits = std::bit_cast<Halves>(((load(seen[0] + block) | blur) == wanted[0]) &
                                            ((load(seen[1] + block) | blur) == wanted[1]));
    if ((hits[0] | hits[1]) == 0) [[likely]]
      continue;
    for (std::size_t half = 0; half < 2; ++half) {
      for (std::uint64_t bits = hits[half] & 0x0101010101010101; bits != 0; bits &= bits - 1) {
        const std::size_t at = block + 8 * half + std::countr_zero(bits) / 8;
        if (at >= from && isAt(&text[at]))
          return at;
        wasted += size();
      }
    }
    // The guess at what is rare was wrong, and memmem's worst case is better than ours.
    if (wasted > 4 * (next - from) + 1024 && !ignoresCase_) {
      const void* found = memmem(&text[next], text.size() - next, text_.data(), size());
      return found ? static_cast<const char*>(found) - text.data() : nowhere;
    }
  }
  return nowhere;
}

} // namespace rc::regex
