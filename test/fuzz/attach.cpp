// An input is a message of rcsh --attach. Whatever decodes must encode to the same bytes.
#include "runtime/observe/attach/messages.h"
#include "test/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace rc::testing;
  using namespace rc::visit;
  const std::string_view bytes = asText(data, size);
  auto check = [&](const auto& message) {
    require(!message || encode(*message) == bytes, {"it came back changed:", bytes});
  };
  check(decodeRequest(bytes));
  check(decodeReply(bytes));
  check(decodeReport(bytes));
  return 0;
}
