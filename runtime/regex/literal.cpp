#include "runtime/regex/literal.h"

#include "runtime/regex/lanes.h"

#include <cstring>
#include <utility>

namespace rc::regex {
namespace {

/// A guess at how seldom a byte is seen in text. The first byte of a long character is common.
std::size_t rarity(char byte) {
  constexpr std::string_view commonestFirst = " etaoinsr0l1hdc2u.m/p-fg,wybvk";
  const bool leads = (byte & 0xC0) == 0xC0;
  return 8 + (leads ? 0 : std::min(commonestFirst.find(byte), commonestFirst.size()));
}

char lower(char c) { return isUpper(c) ? static_cast<char>(c | 0x20) : c; }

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
  if (places < sizeof(Lanes)) {
    for (std::size_t at = from; at < places; ++at)
      if (isAt(&text[at]))
        return at;
    return nowhere;
  }

  const Lanes blur = inEveryLane(ignoresCase_ ? 0x20 : 0);
  const auto probe = [&](std::size_t offset) {
    return [blur, wanted = inEveryLane(text_[offset]) | blur, seen = text.data() + offset](
               std::size_t at) { return (loadLanes(seen + at) | blur) == wanted; };
  };
  const auto sifts = [rarest = probe(probes_[0]), second = probe(probes_[1])](std::size_t at) {
    return rarest(at) & second(at);
  };
  std::size_t wasted = 0;
  bool guessedBadly = false;
  const std::size_t stop = findInLanes(from, places, sifts, [&](std::size_t at) {
    return isAt(&text[at]) ||
           (guessedBadly = !ignoresCase_ && (wasted += size()) > 4 * (at - from) + 1024);
  });
  if (!guessedBadly)
    return stop;
  // The two bytes are not rare here, and memmem's worst case is better than ours.
  const void* found = memmem(&text[stop], text.size() - stop, text_.data(), size());
  return found ? static_cast<const char*>(found) - text.data() : nowhere;
}

} // namespace rc::regex
