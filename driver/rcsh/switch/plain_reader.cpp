#include "driver/rcsh/switch/plain_reader.h"

#include "driver/rcsh/prompt.h"

#include <unistd.h>

namespace rc {

Console::Input PlainReader::read(std::string_view prompt) {
  using Kind = Terminal::Event::Kind;
  const Terminal::Hold hold(terminal_, Terminal::Use::ReadingLines);
  terminal_.write(withoutColours(prompt));
  while (assistant_.wantsLine()) {
    const Kind event = terminal_.wait(assistant_.watch());
    if (event == Kind::Signal)
      break;
    if (event == Kind::Interrupt) {
      line_.clear();
      terminal_.write("\n");
      return {Input::Kind::Interrupted};
    }
    if (event != Kind::Key) {
      terminal_.write(assistant_.takeNews().output,
                      terminal_.isLive() ? Terminal::output : STDOUT_FILENO);
      continue;
    }
    // Keys that come back from another terminal may be as they were typed.
    const std::optional byte = terminal_.takeByte();
    const bool isTyped = byte && terminal_.isLive();
    if (!byte || (isTyped && static_cast<cc_t>(*byte) == terminal_.normalModes().c_cc[VEOF])) {
      if (terminal_.isLive())
        terminal_.write("\n");
      return line_.empty() ? Input{Input::Kind::End} : takeLine();
    }
    if (*byte == '\n' || (isTyped && *byte == '\r'))
      return takeLine();
    line_ += *byte;
  }
  return {Input::Kind::Signalled};
}

Console::Input PlainReader::takeLine() {
  std::string line = std::exchange(line_, {}) + '\n';
  if (line != switchLine || !terminal_.isLive())
    return {Input::Kind::Text, std::move(line)};
  assistant_.openSwitch();
  return {Input::Kind::Signalled};
}

} // namespace rc
