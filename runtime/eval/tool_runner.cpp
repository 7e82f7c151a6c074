// The shell's side of the contract in tools/tool.h.
#include "runtime/eval/tool_runner.h"

#include "runtime/eval/tool_decline.h"
#include "runtime/eval/tool_files.h"
#include "runtime/eval/tool_input.h"
#include "runtime/eval/tool_machine.h"
#include "runtime/eval/tool_output.h"
#include "runtime/eval/tool_processes.h"
#include "runtime/process/borrowed_rc.h"
#include "runtime/process/lent_files.h"
#include "runtime/process/program.h"
#include "runtime/process/shell.h"
#include "runtime/tools/mode.h"
#include "runtime/value/words.h"

#include <forward_list>

namespace rc {
namespace {

using tools::Dialect;
using BrokenPipe = tools::Failures::BrokenPipe;

class Run final : public tools::Invocation {
public:
  Run(Shell& shell, const tools::Failures& failures)
      : shell_(shell), failures_(failures), output_(shell, failures), files_(shell, *this, output_),
        machine_(shell) {}

  /// Nothing if the real program is to run.
  std::optional<Ending> execute(const tools::Tool& tool) {
    // Programs differ in when they notice this, and in what takes the descriptor's number.
    if (!standalone && !shell_.descriptors.get(1))
      return std::nullopt;
    try {
      const tools::Outcome outcome = tool.in(dialect)(*this);
      RC_INVARIANT(outcome || mayDecline(), "a tool declines only before it has had an effect");
      return outcome ? finish(*outcome) : std::nullopt;
    } catch (const WriteFailure& error) {
      const int signal = signalFor(shell_, error.failure);
      if (signal == 0)
        return failToWrite(error.failure, 0);
      return failures_.brokenPipe == BrokenPipe::Caught ? Ending{signal == SIGPIPE ? 0 : 1}
                                                        : Ending{0, signal};
    }
  }

  Gathered takeGathered() { return input_ ? input_->takeGathered() : Gathered(); }

  bool wasRefused() const { return files_.wasRefused(); }

private:
  std::optional<Ending> finish(int code) {
    output_.flush();
    const bool isOverlooked = output_.failure() == -EBADF && failures_.overlooksReadOnly;
    if (const int failure = isOverlooked ? 0 : output_.failure())
      return failure == -EPIPE && failures_.brokenPipe == BrokenPipe::Forgiven
                 ? Ending{code}
                 : failToWrite(failure, code);
    if (const int failure = failedClose == FailedClose::IsUnseen ? 0 : output_.close()) {
      const Ending ending = report(failures_.closeError, failure, code);
      return failedClose == FailedClose::Succeeds ? Ending{0} : ending;
    }
    return Ending{code != 0 && output_.readFailed && failures_.input ? *failures_.input : code};
  }

  /// If all can be put back as it was, the real program is left to meet the error and to word it.
  std::optional<Ending> failToWrite(int failure, int code) {
    if (failure == -EPIPE && failures_.brokenPipe == BrokenPipe::Fatal)
      return Ending{0, SIGPIPE};
    if (!standalone && !hasActed() && input_)
      input_->rewind();
    if (!standalone && mayDecline())
      return std::nullopt;
    return report(failures_.writeError, failure, code);
  }

  Ending report(std::string_view what, int failure, int code) {
    if (!what.empty())
      writeTo(shell_, 2, (std::string(name) + ": " += what) + ": " + errorText(failure) + '\n');
    return Ending{(output_.wasHeld() ? failures_.lastOutput : failures_.output).value_or(code)};
  }

  std::optional<std::string_view> environment(std::string_view name) override {
    const Symbol* variable = shell_.symbols.find(name);
    if (!variable || read(shell_, *variable).count == 0)
      return std::nullopt;
    if (variable->value.count == 1)
      return firstOf(variable->value);
    return joined_.emplace_front(joinText(variable->value, Environment::separator));
  }

  tools::Input* input() override {
    if (!input_)
      if (ChannelPtr channel = shell_.descriptors.get(0))
        input_.emplace(shell_, std::move(channel), output_);
    output_.readFailed |= !input_;
    return input_ ? &*input_ : nullptr;
  }

  tools::Files& files() override { return files_; }
  tools::Machine& machine() override { return machine_; }
  tools::Processes* processes() override { return &processes_; }

  void write(std::string_view bytes) override { output_.write(bytes); }

  bool flush() override {
    output_.flush();
    return output_.failure() == 0;
  }

  void poll() override {
    if (shell_.attention) {
      shell_.signals.actOnUnhandled();
      spendTimeSlice(shell_, 1);
    }
  }

  void complain(std::string_view bytes) override {
    output_.flush();
    acted_ = true;
    writeTo(shell_, 2, bytes);
  }

  bool hasActed() const { return acted_ || output_.wasWritten() || files_.wereChanged(); }
  bool mayDecline() const override { return !hasActed() && !(input_ && input_->wasConsumed()); }

  int describe(int number, struct stat& status) override {
    ChannelPtr channel = shell_.descriptors.get(number);
    return channel ? describeChannel(shell_, *channel, status) : -EBADF;
  }

  bool isTerminal(int number) override {
    ChannelPtr channel = shell_.descriptors.get(number);
    return channel && channel->kind == Channel::Kind::Real &&
           shell_.host.call(&rc_host::isatty, channel->fd) > 0;
  }

  Shell& shell_;
  const tools::Failures& failures_;
  StandardOutput output_;
  ToolFiles files_;
  ToolMachine machine_;
  std::optional<ToolInput> input_;
  std::forward_list<std::string> joined_;
  bool acted_ = false;
  ToolProcesses processes_{shell_, output_, acted_};
};

} // namespace

std::optional<Ending> runTool(Shell& shell, Symbol& name, const Value& arguments, Launch launch) {
  const tools::Tool& tool = *name.tool;
  const std::optional<Dialect> builtIn = standaloneDialect(shell.toolMode, tool, name.name);
  const std::optional<KnownProgram> program =
      builtIn ? KnownProgram{*builtIn, tools::usualRelease(tool.name)}
              : shell.searchPath.programOf(name);
  if (!program || !tool.in(program->dialect))
    return std::nullopt;

  std::string_view few[8];
  std::vector<std::string_view> many(arguments.count > std::size(few) ? arguments.count : 0);
  std::span words(many.empty() ? few : many.data(), arguments.count);
  for (Size i = 0; i < arguments.count; ++i)
    words[i] = textOf(arguments[i]);

  std::optional<Ending> ending;
  // The real program would write to the disk, behind the embedded file.
  bool wasRefused = false;
  auto attempt = [&](bool standalone) {
    Run run(shell, tools::failuresOf(tool, program->dialect, program->release));
    run.name = name.name;
    run.arguments = words;
    run.dialect = program->dialect;
    run.release = program->release;
    run.standalone = standalone;
    ending = run.execute(tool);
    wasRefused = run.wasRefused();
    if (ending)
      return;
    if (builtIn && !shell.searchPath.findProgram(name.name))
      ending = reportLackingForm(shell, name.name, arguments);
    else if (const Gathered gathered = run.takeGathered(); !gathered.bytes.empty())
      ending = resumeWithProgram(shell, name.name, arguments, gathered);
  };
  auto execute = [&] {
    attempt(builtIn.has_value());
    if (!ending && !builtIn && (wasRefused || needsTrueNames(shell, tool.name, arguments)))
      attempt(true);
  };
  if (shell.signals.hasHandlers() && !shell.subshell) {
    // A signal that the shell handles must still end a tool that is waiting or running on. So the
    // tool is a subshell, which forks if it comes to that.
    return runAwaited(shell, [&] {
      execute();
      if (!ending)
        ending = std::get<Ending>(startProgram(shell, name.name, arguments, Launch::InPlace));
      if (ending->signal != 0)
        exitReplaced(shell, *ending);
      shell.setStatus(ending->status());
    });
  }
  std::optional<LastTool> replacement;
  if (launch == Launch::InPlace && LastTool::isNeeded(shell))
    replacement.emplace(shell);
  execute();
  if (ending && ending->signal != 0 && launch == Launch::AsChild)
    reportSignal(shell, shell.descriptors.get(2), 0, *ending);
  return ending;
}

} // namespace rc
