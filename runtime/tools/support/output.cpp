#include "runtime/tools/support/output.h"

#include "runtime/text/text.h"

#include <cerrno>
#include <cstring>

namespace rc::tools {
namespace {

std::string join(Pieces parts) {
  std::string text;
  for (const std::string_view part : parts)
    text += part;
  return text;
}

/// Whether a process of its own would meet the same error, unlike a lack of descriptors.
bool concernsTheFile(long error) { return error == -ENOENT || error == -ENOTDIR; }

} // namespace

void writeNumber(Invocation& call, std::int64_t number, std::size_t width) {
  const Decimal digits(number);
  for (std::size_t size = digits.text().size(); size < width; ++size)
    call.write(" ");
  call.write(digits.text());
}

void complain(Invocation& call, Pieces message) { call.complain(join(message) + '\n'); }

bool discardsErrors(Invocation& call) {
  struct stat status;
  return call.describe(2, status) == 0 && S_ISCHR(status.st_mode) && status.st_rdev == nullDevice;
}

Outcome fail(Invocation& call, int code, Pieces message) {
  if (!call.standalone && call.mayDecline())
    return declined;
  complain(call, message);
  return code;
}

bool report(Invocation& call, long error, Pieces message) {
  const bool canHandle =
      call.standalone ? error != -ENOTSUP : concernsTheFile(error) && discardsErrors(call);
  if (!canHandle && call.mayDecline())
    return false;
  complain(call, {join(message), ": ", std::strerror(static_cast<int>(-error))});
  return true;
}

} // namespace rc::tools
