#include "driver/lsp/transport.h"

#include "driver/support/files.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Errno.h>

#include <poll.h>
#include <unistd.h>

namespace rc::driver::lsp {

bool Transport::readMore() {
  char buffer[1 << 16];
  const ssize_t size = llvm::sys::RetryAfterSignal(-1, read, STDIN_FILENO, +buffer, sizeof buffer);
  unread_.append(buffer, std::max<ssize_t>(size, 0));
  return size > 0;
}

bool Transport::hasInput() const {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return !unread_.empty() || (poll(&input, 1, 0) > 0 && (input.revents & POLLHUP) == 0);
}

llvm::Expected<std::optional<std::string>> Transport::receive() {
  constexpr std::string_view separator = "\r\n\r\n";
  constexpr std::size_t maxHeader = 4096;
  std::size_t end = 0;
  while ((end = unread_.find(separator)) == std::string::npos && unread_.size() < maxHeader)
    if (!readMore())
      break;
  if (unread_.empty())
    return std::nullopt;

  std::optional<std::uint32_t> length;
  for (llvm::StringRef line : llvm::split(llvm::StringRef(unread_).take_front(end), "\r\n"))
    if (std::uint32_t number = 0;
        line.consume_front_insensitive("Content-Length:") && !line.trim().getAsInteger(10, number))
      length = number;
  if (!length || end == std::string::npos)
    return llvm::createStringError("a message lacks its Content-Length header; '--lsp' is for an "
                                   "editor to start");
  const std::size_t start = end + separator.size();
  while (unread_.size() < start + *length)
    if (!readMore())
      return llvm::createStringError("the input ends inside a message");
  std::string body = unread_.substr(start, *length);
  unread_.erase(0, start + *length);
  return body;
}

llvm::Error Transport::send(json::Object message) {
  message["jsonrpc"] = "2.0";
  std::string body;
  llvm::raw_string_ostream(body) << json::Value(std::move(message));
  return writeAtomically("-", "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body,
                         0);
}

} // namespace rc::driver::lsp
