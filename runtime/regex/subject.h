// The text that is searched, and the terms in which the matching machines speak of it.
#pragma once

#include "runtime/regex/syntax.h"
#include "runtime/text/text.h"

#include <cstring>
#include <string_view>

namespace rc::regex {

inline constexpr std::size_t nowhere = std::string_view::npos;

/// Offsets into a subject. The default is that of a group that took no part in the match.
struct Span {
  std::size_t begin = nowhere;
  std::size_t end = nowhere;

  explicit operator bool() const { return end != nowhere; }
  std::size_t size() const { return end - begin; }
  std::string_view in(std::string_view text) const { return {text.data() + begin, size()}; }
  bool operator==(const Span&) const = default;
};

/// All that an anchor can ask about what lies on one side of a position.
enum class Side : std::uint8_t { Edge, Newline, Word, Other };

inline Side sideOf(char c) {
  return isAlphanumeric(c) || c == '_' ? Side::Word : c == '\n' ? Side::Newline : Side::Other;
}

/// A text, and where in it a match may start. Anchors see what comes before that.
struct Subject {
  Subject(std::string_view text, std::size_t from = 0)
      : Subject(text, from, from == 0 ? Side::Edge : sideOf(text[from - 1])) {}
  /// For a caller that has replaced the text before `from`.
  Subject(std::string_view text, std::size_t from, Side lead)
      : text(text), from(from), lead(lead) {}

  Side before(std::size_t at) const { return at == from ? lead : sideOf(text[at - 1]); }
  Side after(std::size_t at) const { return at == text.size() ? Side::Edge : sideOf(text[at]); }

  std::string_view text;
  std::size_t from;
  Side lead;
};

/// Refers to any object with a `poll()`, which a long search calls now and then. That may throw,
/// but must not search with the same expression.
class Poll {
public:
  Poll() = default;
  template <class Owner>
    requires requires(Owner& owner) { owner.poll(); }
  Poll(Owner& owner)
      : owner_(&owner), call_([](void* self) { static_cast<Owner*>(self)->poll(); }) {}

  void operator()() const {
    if (call_)
      call_(owner_);
  }

private:
  void* owner_ = nullptr;
  void (*call_)(void*) = nullptr;
};

/// As `text.rfind('\n')`, but many bytes at a time.
inline std::size_t lastNewline(std::string_view text) {
  const void* found = text.empty() ? nullptr : memrchr(text.data(), '\n', text.size());
  return found ? static_cast<const char*>(found) - text.data() : nowhere;
}

/// The character that starts a text that is not empty.
inline Character decode(std::string_view text, Encoding encoding) {
  if (encoding == Encoding::Bytes)
    return {static_cast<unsigned char>(text[0]), 1};
  return firstCharacter(text.substr(0, encoding == Encoding::Utf8 ? 4 : 3));
}

/// The character that ends a text that is not empty.
inline Character decodeLast(std::string_view text, Encoding encoding) {
  for (std::size_t size = std::min<std::size_t>(text.size(), 4); size > 1; --size)
    if (const Character last = decode(text.substr(text.size() - size), encoding); last.size == size)
      return last;
  return decode(text.substr(text.size() - 1), encoding);
}

} // namespace rc::regex
