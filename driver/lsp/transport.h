// JSON-RPC messages on standard input and output, each behind a Content-Length header.
#pragma once

#include <llvm/Support/JSON.h>

#include <optional>
#include <string>

namespace rc::driver::lsp {

namespace json = llvm::json;

class Transport {
public:
  /// The body of the next message. Nothing at the end of the input, and an error if the framing is
  /// broken, after which no message can be found.
  llvm::Expected<std::optional<std::string>> receive();

  /// Whether more input can be read at once.
  bool hasInput() const;

  static llvm::Error send(json::Object message);

private:
  bool readMore();

  std::string unread_;
};

/// A script's bytes need not be UTF-8, but JSON's must.
inline std::string asUtf8(llvm::StringRef text) {
  return json::isUTF8(text) ? text.str() : json::fixUTF8(text);
}

} // namespace rc::driver::lsp
