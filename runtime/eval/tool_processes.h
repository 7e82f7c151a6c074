// The shell's side of the contract in tools/support/processes.h.
#pragma once

#include "runtime/eval/tool_output.h"
#include "runtime/tools/support/processes.h"

namespace rc {

class ToolProcesses final : public tools::Processes {
public:
  /// `acted` is set by whatever makes it too late to decline.
  ToolProcesses(Shell& shell, ToolInput::Writer& writer, bool& acted)
      : shell_(shell), writer_(writer), acted_(acted) {}

  int start(const char* command, Pipe pipe, std::unique_ptr<tools::Child>& child) override;
  int openSpecial(const char* path, std::unique_ptr<tools::Input>& file) override;
  void flush() override { writer_.flush(); }
  std::vector<std::string> environment() override;
  [[noreturn]] void breakPipe() override;

private:
  Shell& shell_;
  ToolInput::Writer& writer_;
  bool& acted_;
};

} // namespace rc
