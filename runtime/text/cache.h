// Keeps what was costly to parse, for scripts that run the same command again.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

namespace rc {

/// Holds the values for the last few keys. A key is a text and a small number for its options.
template <class T> class Cache {
public:
  /// `make()` gives the value, which may be null, if it is not here.
  template <class Make>
  std::shared_ptr<const T> get(std::string_view text, unsigned options, Make make) {
    for (std::size_t index = 0; index < std::min(added_, entries_.size()); ++index)
      if (const Entry& entry = entries_[index]; entry.options == options && entry.text == text)
        return entry.value;
    Entry entry{std::string(text), options, make()};
    return (entries_[added_++ % entries_.size()] = std::move(entry)).value;
  }

private:
  struct Entry {
    std::string text;
    unsigned options = 0;
    std::shared_ptr<const T> value;
  };

  std::array<Entry, 32> entries_;
  std::size_t added_ = 0;
};

} // namespace rc
