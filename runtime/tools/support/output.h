// What tools write, and how they fail.
#pragma once

#include "runtime/tools/support/tool.h"

#include <initializer_list>

namespace rc::tools {

using Pieces = std::initializer_list<std::string_view>;

inline void write(Invocation& call, Pieces parts) {
  for (const std::string_view part : parts)
    call.write(part);
}

/// Writes `number` right-aligned in a field of `width` bytes.
void writeNumber(Invocation& call, std::int64_t number, std::size_t width = 0);

/// Writes one line to standard error.
void complain(Invocation& call, Pieces message);

/// Whether standard error is /dev/null.
bool discardsErrors(Invocation& call);

/// Leaves a faulty command to the real program if that is possible. If not, complains and gives
/// `code`.
Outcome fail(Invocation& call, int code, Pieces message);

/// Deals with a negated `errno` value. False means that the tool must decline. Otherwise this has
/// written "MESSAGE: reason", and the tool goes on as the real one would. A message that is bound
/// for /dev/null is no reason to decline.
[[nodiscard]] bool report(Invocation& call, long error, Pieces message);

} // namespace rc::tools
