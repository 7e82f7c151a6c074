// An input is what one end of rcsh's link might receive. It must mean the same however it is cut
// into pieces, and each message must have only one spelling. Whatever its output does to a
// terminal's modes, it must be possible to undo that.
#include "driver/rcsh/link/protocol.h"
#include "driver/rcsh/link/display_modes.h"
#include "driver/rcsh/system/trouble.h"
#include "test/fuzz/fuzz.h"

#include <utility>

namespace {

using namespace rc;
using testing::require;

struct Reading {
  /// The noise, the greeting and the messages, written out again.
  std::string understood;
  std::string fault;
  bool operator==(const Reading&) const = default;
};

template <class Message> Reading readInPieces(std::string_view input, std::size_t size) {
  Reading reading;
  protocol::Reader reader;
  bool isGreeted = false;
  try {
    for (std::size_t at = 0; at < input.size(); at += size) {
      reader.add(input.substr(at, size));
      if (!isGreeted && !reader.takeGreeting(reading.understood))
        continue;
      if (!std::exchange(isGreeted, true))
        reading.understood += protocol::greeting();
      while (std::optional message = reader.take<Message>())
        reading.understood += protocol::encode(std::move(*message));
    }
    require(reader.isInsideMessage() == (reading.understood != input), {"bytes were lost"});
  } catch (const Trouble& trouble) {
    reading.fault = trouble.message;
  }
  return reading;
}

template <class Message> void checkReader(std::string_view input) {
  const Reading whole = readInPieces<Message>(input, input.size());
  require(input.starts_with(whole.understood), {"a message has changed", whole.understood});
  for (std::size_t size : {1, 7})
    require(readInPieces<Message>(input, size) == whole, {"pieces differ", whole.fault});
}

void checkDisplay(std::string_view output) {
  DisplayModes modes;
  modes.follow(output);
  modes.follow(modes.undo());
  require(modes.undo().empty(), {"modes are left over", modes.undo()});
}

} // namespace

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input = testing::asText(data, size);
  checkReader<protocol::Request>(input);
  checkReader<protocol::Report>(input);
  checkDisplay(input);
  return 0;
}
