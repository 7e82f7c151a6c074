// Keeps what was costly to parse, for scripts that run the same command again.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

namespace rc {

/// Holds the values for some recent keys. A key is a text and a small number for its options.
template <class T> class Cache {
public:
  /// `make()` gives the value, which may be null, if it is not here.
  template <class Make>
  std::shared_ptr<const T> get(std::string_view text, unsigned options, Make make) {
    const std::size_t hash = std::hash<std::string_view>()(text) + options;
    const auto found = entries_.find(hash);
    if (found != entries_.end() && found->second.text == text)
      return found->second.value;
    Entry entry{std::string(text), make()};
    if (entries_.size() == capacity)
      entries_.clear();
    return (entries_[hash] = std::move(entry)).value;
  }

private:
  static constexpr std::size_t capacity = 128;

  struct Entry {
    std::string text;
    std::shared_ptr<const T> value;
  };

  std::unordered_map<std::size_t, Entry> entries_;
};

} // namespace rc
