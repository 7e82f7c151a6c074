#include "runtime/state/environment.h"

#include "runtime/value/words.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

namespace rc {
namespace {

constexpr std::string_view functionPrefix = "fn#";

/// Linux takes no longer string, with its NUL: MAX_ARG_STRLEN in execve(2).
Size maxEntrySize() { return Size{32} * getpagesize(); }

/// Calls `action` with the name and value of each well-formed entry.
template <class Action> void forEachEntry(char** envp, Action action) {
  for (; envp && *envp; ++envp) {
    std::string_view entry = *envp;
    if (Size equals = entry.find('='); equals != std::string_view::npos && equals > 0)
      action(entry.substr(0, equals), entry.substr(equals + 1));
  }
}

bool hasSeparator(std::string_view text) {
  return text.find(Environment::separator) != std::string_view::npos;
}

/// Stops at the limit, so that a huge list costs no more than a big one.
Size entrySize(const Symbol& variable) {
  Size size = variable.name.size() + 1;
  for (const Word& word : variable.value)
    if (size += word.size() + 1; size > maxEntrySize())
      break;
  return size;
}

bool fits(const Symbol& variable) { return entrySize(variable) <= maxEntrySize(); }

/// What a string counts for in the total that execve allows.
Size costOf(std::string_view entry) { return entry.size() + 1 + sizeof(char*); }

} // namespace

Environment::Environment(Core& core, Symbols& symbols, Stack& stack)
    : core_(core), symbols_(symbols), stack_(stack) {
  watchWrites();
}

void Environment::watchWrites() {
  ++core_.stamp;
  for (Slot* slot : {core_.arguments, core_.status})
    valueChanged(static_cast<Symbol&>(*slot));
}

void Environment::import(char** envp) {
  imported_ = envp;
  forEachEntry(envp, [&](std::string_view name, std::string_view text) {
    if (name.starts_with(functionPrefix))
      return;
    Symbol& variable = symbols_.unpinned(name);
    valueChanged(variable);
    store(variable.value, hasSeparator(text) ? splitFields(text, separator)
                                             : List(Word::borrow(text.data(), text.size())));
  });
}

std::vector<std::pair<std::string_view, std::string_view>> Environment::importedFunctions() const {
  std::vector<std::pair<std::string_view, std::string_view>> functions;
  forEachEntry(imported_, [&](std::string_view name, std::string_view text) {
    // A child must not run its parent's clean-up.
    if (name.starts_with(functionPrefix) && name != "fn#sigexit")
      functions.emplace_back(name.substr(functionPrefix.size()),
                             text.substr(0, text.size() - text.ends_with('\n')));
  });
  return functions;
}

bool Environment::keepsValue(const Symbol& variable) {
  const Value& value = variable.value;
  return value.count == 0 ||
         (!variable.name.empty() && variable.name.find('=') == std::string::npos &&
          fits(variable) && std::none_of(value.begin(), value.end(), [](const Word& word) {
            return hasSeparator(textOf(word));
          }));
}

void Environment::passToChild(OwnProcess) {
  forgetImport();
  std::vector<Symbol*> altered;
  symbols_.forEach([&](Symbol& symbol) {
    if (!keepsValue(symbol))
      altered.push_back(&symbol);
  });
  for (Symbol* variable : altered) {
    std::optional<std::string> text = encode(*variable);
    valueChanged(*variable);
    store(variable->value, {});
    if (!text)
      continue;
    std::string entry = variable->name + "=" + *text;
    if (Size equals = entry.find('='); equals > 0) {
      Symbol& heir = symbols_[entry.substr(0, equals)];
      valueChanged(heir);
      store(heir.value, splitFields(entry.substr(equals + 1), separator));
    }
  }
}

std::optional<std::string> Environment::encode(const Symbol& variable) {
  if (variable.value.count == 0)
    return std::nullopt;
  if (fits(variable))
    return joinText(variable.value, separator);
  noteOversized(variable.name);
  return std::nullopt;
}

void Environment::noteOversized(std::string_view name) {
  if (warned_.insert(name))
    oversized_.emplace_back(name);
}

void Environment::update(std::string key, const std::optional<std::string>& value) {
  bool tooBig = value && key.size() + value->size() + 2 > maxEntrySize();
  if (tooBig)
    noteOversized(key);
  key += '=';
  if (value && !tooBig)
    entries_.insert_or_assign(key, key + *value);
  else
    entries_.erase(key);
}

void Environment::dropUnused() {
  for (Symbol** link = &stale_; Symbol* symbol = *link;) {
    if (!symbol->isUnused()) {
      link = &symbol->nextStale;
      continue;
    }
    update(symbol->name, std::nullopt);
    symbol->valueStale = false;
    *link = symbol->nextStale;
  }
}

char* const* Environment::block() {
  for (; stale_; stale_ = stale_->nextStale) {
    Symbol& symbol = *stale_;
    if (symbol.valueStale)
      update(symbol.name, encode(symbol));
    if (symbol.functionStale)
      update(std::string(functionPrefix) + symbol.name,
             symbol.function
                 ? std::optional(std::string(symbol.function->printedText(stack_)) + "\n")
                 : std::nullopt);
    symbol.valueStale = symbol.functionStale = false;
  }
  watchWrites();

  block_.clear();
  blockSize_ = 0;
  for (auto& entry : entries_) {
    block_.push_back(entry.second.data());
    blockSize_ += costOf(entry.second);
  }
  block_.push_back(nullptr);
  return block_.data();
}

char* const* Environment::shrinkBlock(const System& host, Size arguments) {
  // execve(2): a quarter of the stack limit, within these bounds.
  uint64_t stack[2] = {};
  host.retry(&rc_host::getrlimit, RLIMIT_STACK, stack);
  const Size limit = std::clamp<Size>(stack[0] / 4, maxEntrySize(), 6 << 20);

  // The small entries include $PATH and its like, without which a program would go wrong.
  constexpr Size smallEntry = 256;
  std::vector<std::pair<Size, Size>> sizesAndPlaces;
  Size total = arguments;
  Size spare = 0;
  for (Size i = 0; block_[i]; ++i) {
    Size size = costOf(block_[i]);
    total += size;
    if (size > smallEntry) {
      spare += size;
      sizesAndPlaces.emplace_back(size, i);
    }
  }
  if (spare == 0 || total - spare >= limit)
    return nullptr;

  std::sort(sizesAndPlaces.rbegin(), sizesAndPlaces.rend());
  for (auto [size, place] : sizesAndPlaces) {
    std::string_view entry = std::exchange(block_[place], nullptr);
    noteOversized(entry.substr(0, entry.find('=')));
    if (total -= size; total < limit)
      break;
  }
  std::erase(block_, nullptr);
  block_.push_back(nullptr);
  return block_.data();
}

void Environment::beforeFork() {
  if (warned_.isShared())
    return;
  Size size = blockSize_;
  for (const Symbol* symbol = stale_; symbol && size <= maxEntrySize(); symbol = symbol->nextStale)
    size += entrySize(*symbol);
  if (size > maxEntrySize())
    warned_.share();
}

} // namespace rc
