// Whether to match by bytes or by characters, to do as a GNU program would in its locale.
#pragma once

#include "runtime/regex/syntax.h"
#include "runtime/tools/support/tool.h"

namespace rc::tools {

/// Looks for one encoding that is exact on every subject that it is shown.
class EncodingChoice {
public:
  /// The traits are those of the expression when it is read as bytes.
  EncodingChoice(Invocation& call, const regex::Traits& traits) : call_(call), traits_(traits) {}

  /// False if there is none. A subject that is not known could be anything.
  bool admits(std::optional<std::string_view> subject);
  regex::Encoding encoding() const {
    return bytesWillDo_ ? regex::Encoding::Bytes : regex::Encoding::Utf8;
  }

private:
  bool matchesAsInC(std::optional<std::string_view> subject);
  Locale strangestLocale();

  Invocation& call_;
  const regex::Traits& traits_;
  bool bytesWillDo_ = true;
  bool isAllValid_ = true;
};

/// Whether a GNU program will find its locale installed, and that is a known UTF-8 one.
bool surelyUsesUtf8(Invocation& call);

/// Whether a GNU program's messages are not translated.
bool speaksEnglish(Invocation& call);

} // namespace rc::tools
