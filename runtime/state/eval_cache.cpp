#include "runtime/state/eval_cache.h"

#include "frontend/parser.h"

namespace rc {
namespace {

// These keep the cache to about a megabyte.
constexpr Size longestLine = 100;
constexpr Size maxLines = 768;
constexpr Size hashCount = 8192;

} // namespace

EvalCache::Parsed EvalCache::find(const std::string& line) {
  if (line.size() > longestLine)
    return {};
  seen_.resize(hashCount);
  Size hash = std::hash<std::string>()(line);
  auto tag = static_cast<std::uint16_t>(hash / hashCount);
  if (std::exchange(seen_[hash % hashCount], tag) != tag)
    return {};
  if (auto known = parsed_.find(line); known != parsed_.end())
    return known->second;
  // Once it is full it stays so: a loop over more lines than fit would evict each before its use.
  if (parsed_.size() == maxLines)
    return {};

  Source source = Source::verbatim(line);
  Parser parser(source);
  Parsed parsed{std::make_shared<Tree>()};
  parsed.commands = parser.parseLine(parsed.tree->arena).commands;
  return parsed_[line] = parser.atEnd() ? parsed : Parsed();
}

} // namespace rc
