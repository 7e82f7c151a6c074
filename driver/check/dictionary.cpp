#include "driver/check/dictionary.h"

#include "frontend/characters.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace rc::driver {
namespace {

/// Stands for any one letter.
constexpr std::string_view anyLetter{"\0", 1};

std::string spliced(std::string_view name, std::size_t at, std::size_t count,
                    std::string_view text) {
  return std::string(name).replace(at, count, text);
}

std::string caselessKey(std::string_view name) { return "\n" + llvm::StringRef(name).lower(); }

} // namespace

void Dictionary::add(std::string_view name) {
  if (!suits(name))
    return;
  // The order of adding must not decide between two candidates.
  auto enter = [&](std::string key) {
    auto [entry, isNew] = entries_.try_emplace(std::move(key), name);
    entry->second = std::min(entry->second, name);
  };
  enter(std::string(name));
  enter(caselessKey(name));
  for (std::size_t i = 0; i < name.size(); ++i)
    if (!isDigit(name[i]))
      enter(spliced(name, i, 1, anyLetter));
}

std::string_view Dictionary::find(const std::string& key) const {
  auto entry = entries_.find(key);
  return entry == entries_.end() ? "" : entry->second;
}

Dictionary::Match Dictionary::findNear(std::string_view name) const {
  if (!suits(name))
    return {};
  if (std::string_view near = find(caselessKey(name)); !near.empty())
    return {near, Slip::Case};
  for (std::size_t i = 1; i < name.size(); ++i) {
    std::string swapped(name);
    std::swap(swapped[i - 1], swapped[i]);
    if (std::string_view near = find(swapped); !near.empty() && !isDigit(name[i]))
      return {near, Slip::Order};
  }
  for (std::size_t i = 0; i <= name.size(); ++i) {
    if (std::string_view longer = find(spliced(name, i, 0, anyLetter)); !longer.empty())
      return {longer};
    if (i < name.size() && !isDigit(name[i]))
      for (std::string_view text : {anyLetter, std::string_view()})
        if (std::string_view near = find(spliced(name, i, 1, text)); !near.empty())
          return {near};
  }
  return {};
}

} // namespace rc::driver
