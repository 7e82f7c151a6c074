#include "runtime/regex/openers.h"

namespace rc::regex {

Openers::Openers(const Tree& tree) {
  if (tree.traits.matchesEmpty)
    bytes_.set();
  else
    add(tree, tree.root);
}

void Openers::add(const Tree& tree, const Node& node) {
  const bool byBytes = tree.options.encoding == Encoding::Bytes;
  bool isWide = false;
  if (node.kind == Node::Kind::Set) {
    bytes_ |= tree.sets[node.value].narrow();
    isWide = !byBytes && !tree.sets[node.value].isAscii();
  } else if (node.kind == Node::Kind::Character) {
    isWide = !byBytes && node.value >= 0x80;
    if (!isWide)
      bytes_[node.value] = bytes_[node.value ^ (tree.options.ignoreCase ? 0x20 : 0)] = true;
  }
  if (isWide)
    bytes_ |= ~std::bitset<256>() << 0x80;
  for (const Node& child : node.children) {
    add(tree, child);
    if (node.kind == Node::Kind::Sequence && !child.matchesEmpty())
      break;
  }
}

std::size_t Openers::findFurther(std::string_view text, std::size_t from) const {
  // The cover is worth making only for an expression that meets a long subject.
  if (text.size() < from + (cover_ ? sizeof(Lanes) : 64)) {
    while (from < text.size() && !has(text[from]))
      ++from;
    return from < text.size() ? from : nowhere;
  }
  if (!cover_)
    cover_ = cover();
  const auto sifts = [&, ranges = *cover_](std::size_t at) {
    const Lanes lanes = loadLanes(text.data() + at);
    const auto isIn = [&](const Range& range) { return lanes - range.first <= range.width; };
    return isIn(ranges[0]) | isIn(ranges[1]) | isIn(ranges[2]);
  };
  return findInLanes(from, text.size(), sifts, [&](std::size_t at) { return has(text[at]); });
}

// Takes the runs of members, and closes the narrowest gaps between them until few enough are left.
Openers::Cover Openers::cover() const {
  std::vector<Span> runs;
  for (std::size_t byte = 0; byte < bytes_.size(); ++byte) {
    if (bytes_[byte] && (runs.empty() || runs.back().end != byte))
      runs.push_back({byte, byte});
    if (bytes_[byte])
      ++runs.back().end;
  }
  Cover ranges{};
  while (runs.size() > ranges.size()) {
    const auto gapBefore = [&](std::size_t index) {
      return runs[index].begin - runs[index - 1].end;
    };
    std::size_t narrowest = 1;
    for (std::size_t index = 2; index < runs.size(); ++index)
      narrowest = gapBefore(index) < gapBefore(narrowest) ? index : narrowest;
    runs[narrowest - 1].end = runs[narrowest].end;
    runs.erase(runs.begin() + narrowest);
  }
  for (std::size_t index = 0; index < runs.size(); ++index)
    ranges[index] = {inEveryLane(runs[index].begin), inEveryLane(runs[index].size() - 1)};
  return ranges;
}

} // namespace rc::regex
