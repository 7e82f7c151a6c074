#include "runtime/state/eval_cache.h"

#include "frontend/parser.h"

#include <algorithm>

namespace rc {
namespace {

// A line's tree takes about a kilobyte.
constexpr Size longestLine = 256;
constexpr Size maxLines = 8 * 1024;

EvalCache::Parsed parse(std::string_view line) {
  Source source = Source::verbatim(std::string(line) += '\n');
  Parser parser(source);
  auto tree = std::make_shared<Tree>();
  const ast::Block* commands = parser.parseLine(tree->arena).commands;
  return {tree, parser.atEnd() ? commands : nullptr, tree->arena.copy(source.text())};
}

} // namespace

EvalCache::Entry& EvalCache::entryFor(std::string_view line, Size hash) {
  for (Size index = hash;; ++index) {
    Entry& entry = entries_[index & (entries_.size() - 1)];
    const std::string_view text = entry.parsed.text;
    if (text.empty() ||
        (entry.hash == hash && text.size() == line.size() + 1 && text.starts_with(line)))
      return entry;
  }
}

bool EvalCache::hasComeBefore(Size hash) {
  seen_.resize(maxLines);
  std::uint32_t& tags = seen_[hash % maxLines];
  const auto tag = static_cast<std::uint16_t>(hash >> 48);
  if (tag == (tags & 0xFFFF) || tag == tags >> 16)
    return true;
  tags = tags << 16 | tag;
  return false;
}

void EvalCache::grow() {
  std::vector<Entry> old(std::max<Size>(2 * entries_.size(), 16));
  old.swap(entries_);
  for (Entry& entry : old)
    if (std::string_view text = entry.parsed.text; !text.empty())
      entryFor(text.substr(0, text.size() - 1), entry.hash) = std::move(entry);
}

EvalCache::Parsed EvalCache::find(std::string_view line) {
  if (line.size() > longestLine)
    return {};
  const Size hash = std::hash<std::string_view>()(line);
  if (count_ > 0)
    if (const Entry& known = entryFor(line, hash); known.parsed.tree)
      return known.parsed;
  if (!hasComeBefore(hash))
    return {};

  Entry entry{hash, parse(line)};
  if (count_ == maxLines) {
    // Any order of eviction but a random one would, in a long loop, evict each line before its use.
    if (Entry& victim = entries_[hash & (entries_.size() - 1)]; victim.parsed.tree)
      victim = entry;
    return entry.parsed;
  }
  if (2 * count_ == entries_.size())
    grow();
  ++count_;
  return (entryFor(line, hash) = std::move(entry)).parsed;
}

} // namespace rc
