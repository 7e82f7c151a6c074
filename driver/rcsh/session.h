// An interactive rcsh: its start-up files, and all that the console needs of the shell's state.
#pragma once

#include "driver/rcsh/assistant.h"
#include "runtime/eval/command_line.h"
#include "runtime/eval/interactive.h"

namespace rc {

/// Reads the start-up files, and runs what the command line names. Returns whether prompts follow.
bool startSession(Shell& shell, CommandLine& commandLine);

/// Stands between the evaluator and wherever the person's lines come from.
class Session : public Console, protected Assistant {
public:
  Input read(std::string_view given) override;
  void answer(Verdict verdict, std::string_view unfinished) override;

protected:
  explicit Session(Shell& shell);
  ~Session() = default;

  virtual Input ask(const std::string& prompt) = 0;

  Completion complete(std::string_view command, std::string_view rest) override;
  std::optional<std::string> revise(std::string_view text) override;

  Shell& shell_;
  /// The lines so far of a command that is not complete.
  std::string unfinished_;

private:
  bool edit(const std::string& path);

  const Place place_;
  bool continuing_ = false;
  std::string label_;
};

} // namespace rc
