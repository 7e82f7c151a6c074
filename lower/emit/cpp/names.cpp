#include "lower/emit/cpp/names.h"

#include "frontend/characters.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace rc::cpp {
namespace {

constexpr llvm::StringRef reservedWords =
    // Keywords
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue contract_assert decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if import inline int long module mutable"
    " namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq"
    // Macros that compilers define, and those of the headers that most C++ includes
    " BUFSIZ EOF FILE NDEBUG NULL assert errno i386 linux offsetof stderr stdin stdout unix"
    // <rcc/script.h>, and what every file has
    " Body ComputedVariable Each Function List Pattern Patterns Scope Setup Shell Stage Status "
    "Variable Word Words"
    " detail glob main rc rc_host rcc scope setUp setup sh start std unedited ";

/// Letters beyond ASCII that every compiler allows, in any order.
bool isLetter(char32_t code) {
  constexpr std::pair<char32_t, char32_t> ranges[] = {
      {0xc0, 0xd6},   {0xd8, 0xf6},     {0xf8, 0x24f},    {0x3a3, 0x3ce},   {0x391, 0x3a1},
      {0x400, 0x45f}, {0x3041, 0x3096}, {0x30a1, 0x30fa}, {0x4e00, 0x9fa5}, {0xac00, 0xd7a3}};
  return llvm::any_of(ranges,
                      [&](auto range) { return code >= range.first && code <= range.second; });
}

/// An underscore stands alone, and first only before a small letter, so the result is not the
/// implementation's.
std::string identifierLike(std::string_view name) {
  constexpr std::size_t longest = 64;
  std::string identifier;
  bool gap = name.size() > 1 && name[0] == '_' && llvm::isLower(name[1]);
  while (!name.empty() && identifier.size() < longest) {
    const Character c = firstCharacter(name);
    if (c.size == 1 ? llvm::isAlnum(name.front()) : isLetter(c.code))
      identifier.append(std::exchange(gap, false), '_').append(name.substr(0, c.size));
    else
      gap = !identifier.empty();
    name.remove_prefix(c.size);
  }
  return identifier;
}

} // namespace

bool isReserved(llvm::StringRef identifier) {
  return reservedWords.contains(" " + identifier.str() + " ") || identifier.starts_with("RC_") ||
         identifier.starts_with("RCC_");
}

bool Names::tryTake(llvm::StringRef identifier) {
  return !isReserved(identifier) && !(outer_ && outer_->taken_.contains(identifier)) &&
         taken_.insert(identifier).second;
}

std::string Names::make(llvm::StringRef name, llvm::StringRef kind) {
  const std::string prefix = kind.empty() ? "the" : kind.str();
  std::string plain = identifierLike(name);
  if (plain.empty() || llvm::isDigit(plain.front()))
    plain = identifierLike(prefix + "_" + plain);
  if (tryTake(plain))
    return plain;
  if (std::string marked = identifierLike(prefix + "_" + plain);
      !kind.empty() && !repeats_.contains(plain) && tryTake(marked))
    return marked;

  constexpr const char* ordinals[] = {"second", "third", "fourth", "fifth",    "sixth",  "seventh",
                                      "eighth", "ninth", "tenth",  "eleventh", "twelfth"};
  const std::string rest = "_" + llvm::StringRef(plain).ltrim('_').str();
  for (std::size_t& repeats = repeats_[plain];;) {
    std::string identifier = repeats < std::size(ordinals)
                                 ? ordinals[repeats] + rest
                                 : prefix + rest + "_" + llvm::utostr(repeats + 2);
    ++repeats;
    if (tryTake(identifier))
      return identifier;
  }
}

} // namespace rc::cpp
