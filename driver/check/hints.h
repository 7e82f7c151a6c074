// Syntax errors that come from writing sh or another dialect of rc.
#pragma once

#include "frontend/diagnostic.h"

namespace rc::driver {

/// The error, saying how rc spells what the author seems to have meant, if that can be told.
Diagnostic withHint(Diagnostic error, std::string_view text);

} // namespace rc::driver
