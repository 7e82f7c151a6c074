// sort's options: -b -f -n -r -u, -t C and -k POS[,POS]; GNU's -s; Plan 9's +POS [-POS].
#include "runtime/text/text.h"
#include "runtime/tools/sort/order.h"

#include <utility>

namespace rc::tools {
namespace {

/// Plan 9's sort has room for a few more.
constexpr std::size_t mostKeys = 16;

bool takeModifier(std::string_view& text, SortKey& key, Position& position) {
  bool* setting = text.starts_with('b')   ? &position.skipsBlanks
                  : text.starts_with('f') ? &key.foldsCase
                  : text.starts_with('n') ? &key.numeric
                  : text.starts_with('r') ? &key.reversed
                                          : nullptr;
  if (setting) {
    *setting = true;
    text.remove_prefix(1);
  }
  return setting != nullptr;
}

bool hasModifiers(const SortKey& key) {
  return key.numeric || key.foldsCase || key.reversed || key.begin.skipsBlanks ||
         (key.end && key.end->skipsBlanks);
}

enum class Notation : std::uint8_t { Skips, FirstOfKey, LastOfKey };

/// Reads `field[.character][modifiers]`. In -k they count from 1, and the last place is included.
bool takePosition(std::string_view& text, Notation notation, SortKey& key, Position& position) {
  const auto field = takeInteger(text, 10, 6);
  const bool hasCharacter = consume(text, ".");
  const auto character = hasCharacter ? takeInteger(text, 10, 6) : 0;
  if (!field || !character ||
      (notation != Notation::Skips && (field == 0 || (hasCharacter && character == 0))))
    return false;
  position.fields = *field - (notation == Notation::FirstOfKey ||
                              (notation == Notation::LastOfKey && hasCharacter));
  position.characters = *character - (notation == Notation::FirstOfKey && hasCharacter);
  while (takeModifier(text, key, position)) {
  }
  return true;
}

class Parser {
public:
  Parser(Words& words, bool plan9) : words_(words) { order_.plan9 = plan9; }

  std::optional<SortOrder> parse() {
    while (!words_.empty() && (isOption(words_[0]) || words_[0].starts_with('+'))) {
      std::string_view word = takeWord();
      if (!(take(word) == '+' ? addSkips(word) : addCluster(word)))
        return std::nullopt;
    }
    return complete() ? std::optional(std::move(order_)) : std::nullopt;
  }

private:
  std::string_view takeWord() {
    return words_.empty() ? "" : std::exchange(words_, words_.subspan(1)).front();
  }

  bool addCluster(std::string_view cluster) {
    while (!cluster.empty()) {
      if (takeModifier(cluster, global_, global_.begin)) {
        // Plan 9's remarks on one that comes after a key.
        if (order_.plan9 && !order_.keys.empty())
          return false;
        continue;
      }
      const char letter = take(cluster);
      if (letter == 'k')
        return addKey(cluster.empty() ? takeWord() : cluster);
      if (letter == 't')
        return setSeparator(cluster.empty() ? takeWord() : cluster);
      if (letter != 'u' && (letter != 's' || order_.plan9))
        return false;
      (letter == 'u' ? order_.unique : stable_) = true;
    }
    return true;
  }

  bool setSeparator(std::string_view text) {
    if (text.size() != 1 || isHigh(text[0]) || text[0] == '\n' || order_.separator)
      return false;
    order_.separator = text[0];
    return true;
  }

  bool addKey(std::string_view text) {
    SortKey& key = order_.keys.emplace_back();
    return takePosition(text, Notation::FirstOfKey, key, key.begin) &&
           (!consume(text, ",") ||
            takePosition(text, Notation::LastOfKey, key, key.end.emplace())) &&
           text.empty();
  }

  bool addSkips(std::string_view text) {
    SortKey& key = order_.keys.emplace_back();
    if (!order_.plan9 || !takePosition(text, Notation::Skips, key, key.begin) || !text.empty())
      return false;
    if (words_.empty() || !isOption(words_[0]) || !isDigit(words_[0][1]))
      return true;
    text = takeWord().substr(1);
    return takePosition(text, Notation::Skips, key, key.end.emplace()) && text.empty();
  }

  /// Hands down the global modifiers, and adds the comparison of last resort.
  bool complete() {
    std::vector<SortKey>& keys = order_.keys;
    if (keys.empty() && !order_.plan9)
      keys.emplace_back();
    for (SortKey& key : keys) {
      if (hasModifiers(key))
        continue;
      key.numeric = global_.numeric;
      key.foldsCase = global_.foldsCase;
      key.reversed = global_.reversed;
      key.begin.skipsBlanks = global_.begin.skipsBlanks;
      if (key.end)
        key.end->skipsBlanks = global_.begin.skipsBlanks;
    }
    if (order_.plan9) {
      if (global_.numeric && global_.foldsCase)
        return false;
      global_.begin.skipsBlanks = false;
      if (keys.empty() || !order_.unique)
        keys.push_back(global_);
    } else if (!order_.unique && !stable_ && !order_.isPlain()) {
      keys.emplace_back().reversed = global_.reversed;
    }
    for (const SortKey& key : keys)
      if (order_.plan9 && key.numeric && key.foldsCase)
        return false;
    return keys.size() <= mostKeys;
  }

  Words& words_;
  SortOrder order_;
  SortKey global_;
  bool stable_ = false;
};

} // namespace

std::optional<SortOrder> takeSortOrder(Words& words, Dialect dialect) {
  return Parser(words, dialect != Dialect::Gnu).parse();
}

} // namespace rc::tools
