#include "lower/emit/emit.h"

#include <llvm/ADT/StringExtras.h>

namespace rc {

std::string Identifiers::make(llvm::StringRef prefix, llvm::StringRef hint) {
  constexpr std::size_t longestHint = 32;
  std::string name = prefix.str() + "_";
  for (char c : hint == "*" ? "star" : hint.take_front(longestHint))
    if (llvm::isAlnum(c) || name.back() != '_')
      name += llvm::isAlnum(c) ? c : '_';
  if (name.back() == '_' && name.size() > prefix.size() + 1)
    name.pop_back();
  std::string unique = name;
  while (!uses_.try_emplace(unique, 1).second)
    unique = name + (name.back() == '_' ? "" : "_") + std::to_string(++uses_[name]);
  return unique;
}

std::string Identifiers::make(const ir::Function& function) {
  constexpr llvm::StringRef prefixes[] = {"rcc", "script", "fn", "in"};
  return make(prefixes[static_cast<int>(function.role)], function.name);
}

} // namespace rc
