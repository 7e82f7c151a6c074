// Reads lines for the switch and its shells where there is no editor.
#pragma once

#include "driver/rcsh/terminal.h"
#include "runtime/eval/interactive.h"

namespace rc {

/// The terminal passes on nothing before Enter, so this line stands for Ctrl-G.
constexpr std::string_view switchLine = "\a\n";

class PlainReader final : public Console {
public:
  explicit PlainReader(Assistant& assistant) : assistant_(assistant) {}

  Input read(std::string_view prompt) override;

private:
  Input takeLine();

  Assistant& assistant_;
  Terminal& terminal_ = Terminal::instance();
  std::string line_;
};

} // namespace rc
