#include "runtime/awk/run/pattern.h"

namespace rc::awk {
namespace {

using regex::Encoding;
using regex::Regex;
using regex::Syntax;

regex::Options optionsOf(const Dialect& dialect) {
  if (dialect.isPlan9())
    return {Syntax::Plan9Awk, dialect.isNineBase ? Encoding::ShortUtf8 : Encoding::Utf8};
  return {dialect.isGawk() ? Syntax::Awk : Syntax::AwkWithoutIntervals};
}

/// Drops the backslashes that every awk drops, which the engine disputes because gawk warns of
/// them.
std::string withoutIdleEscapes(std::string_view source) {
  std::string text;
  while (!source.empty()) {
    text += take(source);
    if (text.back() != '\\' || source.empty())
      continue;
    if (contains(" !\"#%&,:;=@_~", source[0]))
      text.pop_back();
    text += take(source);
  }
  return text;
}

} // namespace

Pattern::Pattern(std::string_view source, const Dialect& dialect, bool isConstant) : text(source) {
  if (isConstant)
    regex = Regex::parse(withoutIdleEscapes(source), optionsOf(dialect));
  else
    regex = Regex::cached(dialect.isGawk() ? text : withoutIdleEscapes(source), optionsOf(dialect));
}

const Regex& Pattern::forCharacters() const {
  if (!wide_)
    wide_ = Regex::cached(text, {Syntax::Awk, Encoding::Utf8});
  return wide_ ? *wide_ : *regex;
}

} // namespace rc::awk
