// How far a GNU program's locale could change what it does.
#pragma once

#include "runtime/text/locale.h"
#include "runtime/tools/support/tool.h"

namespace rc::tools {

/// The name that the environment gives to the locale of a category, or "C".
std::string_view localeName(Invocation& call, std::string_view category);
inline bool isUtf8Locale(std::string_view name) {
  return name.ends_with(".UTF-8") || name.ends_with(".utf8");
}

/// The locale that a category such as "LC_CTYPE" names. Always C for a standalone or Plan 9 tool.
Locale localeOf(Invocation& call, std::string_view category);

/// Whether text sorts by its bytes, provided that it is ASCII.
inline bool sortsByBytes(Invocation& call) { return localeOf(call, "LC_COLLATE") <= Locale::CUtf8; }

} // namespace rc::tools
