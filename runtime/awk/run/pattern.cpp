#include "runtime/awk/run/pattern.h"

namespace rc::awk {
namespace {

using regex::Encoding;
using regex::Regex;
using regex::Syntax;

regex::Options optionsOf(const Dialect& dialect) {
  if (dialect.isPlan9())
    return {Syntax::Plan9Awk, dialect.isNineBase() ? Encoding::ShortUtf8 : Encoding::Utf8};
  return {dialect.isGawk() ? Syntax::Awk : dialect.isNewMawk() ? Syntax::NewMawk : Syntax::OldMawk};
}

/// Restates what the awks disagree about but each is sure of, which the engine would dispute.
std::string restate(std::string_view source, const Dialect& dialect, bool dropsIdleEscapes) {
  std::string text;
  // Plan 9 repeats the anchor, gawk takes the operator for a character, and mawk refuses.
  if (source.size() > 1 && source[0] == '^' && contains("*+?", source[1]) && !dialect.isMawk()) {
    if (dialect.isGawk() && dialect.edition != Edition::NewGawk)
      text = {'^', '\\', source[1]};
    else if (source[1] == '+')
      text = '^';
    source.remove_prefix(2);
  }
  while (!source.empty()) {
    text += take(source);
    if (text.back() != '\\' || source.empty())
      continue;
    if (dropsIdleEscapes && contains(" !\"#%&,:;=@_~", source[0]))
      text.pop_back();
    text += take(source);
  }
  return text;
}

} // namespace

Pattern::Pattern(std::string_view source, const Dialect& dialect, bool isConstant)
    : text(source), dialect_(&dialect) {
  const std::string plain = restate(source, dialect, isConstant || !dialect.isGawk());
  regex_ = (isConstant ? Regex::parse : Regex::cached)(plain, optionsOf(dialect));
  isFaulty = !regex_;
  isDoubtful = isFaulty || (regex_->traits().isDisputed && !plain.empty());
  hasDoubtfulExtent = !isFaulty && regex_->traits().hasDisputedExtent;
}

Pattern Pattern::deferred(std::string_view source, const Dialect& dialect) {
  Pattern pattern;
  pattern.text = source;
  pattern.dialect_ = &dialect;
  return pattern;
}

const Regex& Pattern::parseDeferred() const {
  regex_ = Pattern(text, *dialect_, /*isConstant=*/true).regex_;
  return *regex_;
}

const Regex& Pattern::forCharacters() const {
  if (!wide_)
    wide_ = Regex::cached(restate(text, *dialect_, true), {Syntax::Awk, Encoding::Utf8});
  return wide_ ? *wide_ : regex();
}

} // namespace rc::awk
