// The locales that the runtime tells apart.
#pragma once

#include <clocale>
#include <cstdint>

namespace rc {

/// A program whose locale is not installed falls back to C, so a name tells only what the locale
/// might be. In any but `C`, a tool does only what gives the same result either way.
enum class Locale : std::uint8_t {
  C,
  CUtf8,       ///< UTF-8, ordered by code point.
  EnglishUtf8, ///< Ranges within a-z, A-Z or 0-9 hold no other ASCII; letters pair as in C.
  Other,       ///< Only known to agree with ASCII on ASCII.
};

/// Shields calls into the C library from the locale of a program that has loaded us.
class InCLocale {
public:
  // glibc answers a request for "C" with a static object, which need not be freed.
  InCLocale() : previous_(uselocale(newlocale(LC_ALL_MASK, "C", nullptr))) {}
  InCLocale(const InCLocale&) = delete;
  ~InCLocale() { uselocale(previous_); }

private:
  locale_t previous_;
};

} // namespace rc
