#include "runtime/entry/script/literal_pattern.h"

#include "runtime/entry/script/session.h"
#include "runtime/value/wildcard.h"

namespace rc::script {
namespace {

/// Compiling takes about as long as this many matches.
constexpr Size usesBeforeCompiling = 64;
constexpr unsigned asciiSize = 128;

} // namespace

LiteralPattern::LiteralPattern(std::string_view text)
    : address_(text.data()), marked_(markWildcards(text)) {}

void LiteralPattern::compile() {
  auto accepting = std::make_unique<Items[]>(asciiSize);
  for (std::string_view rest = firstOf(marked_); !rest.empty();) {
    const PatternItem item = takeItem(rest);
    if (item.kind == PatternItem::Kind::Star) {
      beforeStar_ |= Items{1} << items_ >> 1;
      hasStar_ = true;
      suffix_ = 0;
      continue;
    }
    if (items_ + 1 == sizeof(Items) * 8)
      return;
    for (char32_t c = 0; c < asciiSize; ++c)
      accepting[c] |= Items{item.accepts(c)} << items_;
    if (hasStar_ && items_ == prefix_ && item.kind == PatternItem::Kind::Character &&
        item.text.size() == 1 && (item.text[0] & 0x80) == 0)
      opener_ = item.text[0];
    ++items_;
    ++(hasStar_ ? suffix_ : prefix_);
  }
  accepting_ = std::move(accepting);
}

[[gnu::always_inline]] inline std::optional<bool>
LiteralPattern::matchAscii(std::string_view subject) const {
  if (subject.size() < items_)
    return false;
  const auto* begin = reinterpret_cast<const unsigned char*>(subject.data());
  const auto* end = begin + subject.size();
  for (Size item = 0; item < prefix_; ++item, ++begin) {
    if (*begin >= asciiSize)
      return std::nullopt;
    if (!(accepting_[*begin] >> item & 1))
      return false;
  }
  if (!hasStar_)
    return begin == end;
  const Size middleEnd = items_ - suffix_;
  for (Size item = items_; item-- > middleEnd;) {
    if (*--end >= asciiSize)
      return std::nullopt;
    if (!(accepting_[*end] >> item & 1))
      return false;
  }
  if (middleEnd == prefix_)
    return true;

  // Shift-and, in which an item that a star follows stays matched.
  const Items first = Items{1} << prefix_;
  const Items last = Items{1} << (middleEnd - 1);
  for (Items matched = 0; begin != end; ++begin) {
    if (matched == 0 && opener_) {
      while (*begin != opener_)
        if (++begin == end)
          return false;
    }
    if (*begin >= asciiSize)
      return std::nullopt;
    matched = ((matched << 1 | first) & accepting_[*begin]) | (matched & beforeStar_);
    if (matched & last)
      return true;
  }
  return false;
}

bool LiteralPattern::matchSlowly(const Word& subject) {
  if (++uses_ == usesBeforeCompiling)
    compile();
  return rc::matches(textOf(subject), firstOf(marked_));
}

[[gnu::always_inline]] inline bool LiteralPattern::matches(const Word& subject) {
  if (accepting_)
    if (std::optional answer = matchAscii(textOf(subject)))
      return *answer;
  return matchSlowly(subject);
}

void LiteralPatterns::replace(std::unique_ptr<LiteralPattern>& slot, std::string_view text) {
  slot = std::make_unique<LiteralPattern>(text);
}

} // namespace rc::script

bool rcc::detail::matchesLiteral(rc::Word subject, const char* pattern, Size size) {
  return rc::script::session().patterns[{pattern, size}].matches(subject);
}
