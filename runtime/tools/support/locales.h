// How far a GNU program's locale could change what it does.
#pragma once

#include "runtime/text/locale.h"
#include "runtime/tools/support/tool.h"

namespace rc::tools {

/// The locale that a category such as "LC_CTYPE" names. Always C for a standalone or Plan 9 tool.
Locale localeOf(Invocation& call, std::string_view category);

/// Whether text sorts by its bytes, provided that it is ASCII.
inline bool sortsByBytes(Invocation& call) { return localeOf(call, "LC_COLLATE") <= Locale::CUtf8; }

} // namespace rc::tools
