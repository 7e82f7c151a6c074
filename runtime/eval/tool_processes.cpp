#include "runtime/eval/tool_processes.h"

#include "runtime/eval/tool_files.h"
#include "runtime/process/borrowed_rc.h"
#include "runtime/process/program.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <fcntl.h>
#include <sys/wait.h>

namespace rc {
namespace {

class ToolChild final : public tools::Child {
public:
  ToolChild(Shell& shell, ToolInput::Writer& writer, OwnedFd pipe)
      : shell_(shell), writer_(writer), pipe_(std::move(pipe)) {}
  ~ToolChild() override {
    if (pid > 0)
      shell_.jobs.abandon(pid);
  }

  long read(std::span<char> buffer) override {
    writer_.flush();
    return readSome(shell_, pipe_, buffer);
  }
  int write(std::string_view bytes) override {
    writer_.flush();
    return writeAll(shell_, pipe_, bytes);
  }
  int wait() override {
    writer_.flush();
    pipe_.owner = {};
    const Ending ending = awaitChild(shell_, pid);
    pid = 0;
    return ending.signal != 0 ? ending.signal | (ending.dumpedCore ? WCOREFLAG : 0)
                              : W_EXITCODE(ending.code, 0);
  }

  int pid = 0;

private:
  Shell& shell_;
  ToolInput::Writer& writer_;
  Channel pipe_;
};

/// Redirects a descriptor for as long as it lives.
class Redirection {
public:
  Redirection(Descriptors& table, int number, OwnedFd file) : table_(table), mark_(table.mark()) {
    if (file)
      table.set(number, std::make_shared<Channel>(std::move(file)));
  }
  Redirection(const Redirection&) = delete;
  ~Redirection() { table_.restore(mark_); }

private:
  Descriptors& table_;
  Descriptors::Mark mark_;
};

} // namespace

int ToolProcesses::start(const char* command, Pipe pipe, std::unique_ptr<tools::Child>& child) {
  acted_ = true;
  // A subshell must have no children when it forks.
  needProcess(shell_);
  flush();
  rc::Pipe ends;
  if (int failure = pipe == Pipe::None ? 0 : shell_.descriptors.makePipe(ends))
    return failure;
  const bool writes = pipe == Pipe::Input;
  auto started =
      std::make_unique<ToolChild>(shell_, writer_, std::move(writes ? ends.writer : ends.reader));
  const Redirection redirection(shell_.descriptors, static_cast<int>(pipe),
                                std::move(writes ? ends.reader : ends.writer));
  ListBuilder arguments;
  arguments.add("-c");
  arguments.add(command);
  started->pid = spawnProgram(shell_, "/bin/sh", "sh", arguments.finish());
  if (started->pid < 0)
    return started->pid;
  child = std::move(started);
  return 0;
}

int ToolProcesses::openSpecial(const char* path, std::unique_ptr<tools::Input>& file) {
  acted_ = true;
  ChannelPtr channel;
  int failure = openAsProgram(shell_, path, O_RDONLY, channel);
  if (!failure)
    file = std::make_unique<ToolInput>(shell_, std::move(channel), writer_);
  return failure;
}

std::vector<std::string> ToolProcesses::environment() {
  settlePid(shell_);
  std::vector<std::string> entries;
  for (char* const* entry = shell_.environment.block(); *entry; ++entry)
    entries.emplace_back(*entry);
  return entries;
}

void ToolProcesses::breakPipe() { throw WriteFailure{-EPIPE}; }

} // namespace rc
