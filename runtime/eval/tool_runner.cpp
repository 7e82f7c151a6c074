// The shell's side of the contract in tools/tool.h.
#include "runtime/eval/tool_runner.h"

#include "runtime/eval/tool_files.h"
#include "runtime/eval/tool_input.h"
#include "runtime/eval/tool_machine.h"
#include "runtime/eval/tool_processes.h"
#include "runtime/process/program.h"
#include "runtime/process/shell.h"
#include "runtime/tools/mode.h"
#include "runtime/value/words.h"

#include <forward_list>

namespace rc {
namespace {

using tools::Dialect;

constexpr std::size_t blockSize = 32 * 1024;

class Run final : public tools::Invocation, ToolInput::Writer {
public:
  explicit Run(Shell& shell) : shell_(shell), files_(shell, *this, *this), machine_(shell) {}

  /// Nothing if the real program is to run.
  std::optional<Ending> execute(const tools::Tool& tool) {
    try {
      tools::Outcome outcome = tool.in(dialect)(*this);
      RC_INVARIANT(outcome || mayDecline(), "a tool declines only before it has had an effect");
      if (!outcome)
        return std::nullopt;
      flush();
      return Ending{*outcome};
    } catch (const WriteFailure& error) {
      int signal = error.failure == -EPIPE ? SIGPIPE : error.failure == -EFBIG ? SIGXFSZ : 0;
      if (signal != 0 && shell_.signals.wouldKill(signal))
        return Ending{0, signal};
      if (!standalone && mayDecline())
        return std::nullopt;
      writeTo(shell_, 2,
              std::string(tool.name) + ": write error: " + errorText(error.failure) + "\n");
      // For GNU grep, 1 would mean that nothing matched.
      return Ending{tool.name == "grep" && dialect == Dialect::Gnu ? 2 : 1};
    }
  }

private:
  std::optional<std::string_view> environment(std::string_view name) override {
    const Symbol* variable = shell_.symbols.find(name);
    if (!variable || variable->value.count == 0)
      return std::nullopt;
    if (variable->value.count == 1)
      return firstOf(variable->value);
    return joined_.emplace_front(joinText(variable->value, Environment::separator));
  }

  tools::Input* input() override {
    if (!input_)
      if (ChannelPtr channel = shell_.descriptors.get(0))
        input_.emplace(shell_, std::move(channel), static_cast<Writer&>(*this));
    return input_ ? &*input_ : nullptr;
  }

  tools::Files& files() override { return files_; }
  tools::Machine& machine() override { return machine_; }
  tools::Processes* processes() override { return &processes_; }

  void write(std::string_view bytes) override {
    pending_ += bytes;
    if (pending_.size() >= blockSize)
      flush();
  }

  void poll() override {
    if (shell_.attention) {
      shell_.signals.actOnUnhandled();
      spendTimeSlice(shell_, 1);
    }
  }

  void flush() override {
    if (pending_.empty())
      return;
    Channel* channel = shell_.descriptors.get(1).get();
    if (int failure = channel ? writeAll(shell_, *channel, pending_, &acted_) : -EBADF)
      throw WriteFailure{failure};
    pending_.clear();
  }

  void complain(std::string_view bytes) override {
    flush();
    acted_ = true;
    writeTo(shell_, 2, bytes);
  }

  bool mayDecline() const override {
    return !acted_ && !files_.wereChanged() && !(input_ && input_->wasConsumed());
  }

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
  ToolFiles files_;
  ToolMachine machine_;
  std::optional<ToolInput> input_;
  std::string pending_;
  std::forward_list<std::string> joined_;
  bool acted_ = false;
  ToolProcesses processes_{shell_, *this, acted_};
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
  auto execute = [&] {
    Run run(shell);
    run.name = name.name;
    run.arguments = words;
    run.dialect = program->dialect;
    run.release = program->release;
    run.standalone = builtIn.has_value();
    ending = run.execute(tool);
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
  execute();
  if (ending && ending->signal != 0 && launch == Launch::AsChild)
    reportSignal(shell, shell.descriptors.get(2), 0, *ending);
  return ending;
}

} // namespace rc
