#include "driver/rcsh/link/link.h"

#include "driver/rcsh/system/deadline.h"
#include "driver/rcsh/system/processes.h"
#include "driver/rcsh/system/trouble.h"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

namespace rc {
namespace {

std::pair<PrivateFd, PrivateFd> makePipe() {
  int ends[2];
  orTrouble(pipe2(ends, O_CLOEXEC), "make a pipe");
  return {PrivateFd(ends[0]), PrivateFd(ends[1])};
}

/// What precedes the greeting may be anything at all, and only its text is shown.
std::string asPlainLines(std::string_view noise) {
  std::string lines;
  for (char byte : noise)
    if (byte == '\n')
      lines += "\r\n";
    else if (static_cast<unsigned char>(byte) >= ' ' || byte == '\t')
      lines += byte;
  return lines;
}

} // namespace

Link::Link(const LinkCommand& command, bool hasTerminal) {
  if (hasTerminal)
    terminal_.emplace();
  auto [fromCommand, commandOutput] = makePipe();
  auto [commandInput, toCommand] = makePipe();
  pid_ = orTrouble(fork(), "start a process");
  if (pid_ == 0)
    become(command, commandInput.get(), commandOutput.get());
  input_ = std::move(fromCommand);
  output_ = std::move(toCommand);
  wire_.emplace(input_.get(), output_.get());
}

void Link::become(const LinkCommand& command, int input, int output) {
  if (terminal_)
    dup2(terminal_->becomeControlling(), STDERR_FILENO);
  resetSignals();
  dup2(input, STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  std::vector<char*> argv;
  argv.reserve(command.arguments.size() + 1);
  for (const std::string& argument : command.arguments)
    argv.push_back(const_cast<char*>(argument.c_str()));
  argv.push_back(nullptr);
  environ = const_cast<char**>(command.environment);
  execvp(command.program.c_str(), argv.data());
  std::perror(command.program.c_str());
  _exit(127);
}

void Link::send(protocol::Request message) {
  if (!isGreeted_)
    held_ += encode(std::move(message));
  else if (wire_)
    wire_->send(encode(std::move(message)));
}

std::vector<pollfd> Link::sources() const {
  std::vector<pollfd> sources = wire_ ? wire_->sources() : std::vector<pollfd>{};
  if (terminal_)
    sources.push_back({terminal_->fd(), POLLIN});
  return sources;
}

bool Link::exchange(std::string& chatter) {
  chatter += readTerminal();
  const bool isThere = wire_->exchange();
  if (!isGreeted_) {
    std::string noise;
    isGreeted_ = wire_->reader.takeGreeting(noise);
    chatter += asPlainLines(noise);
    if (isGreeted_)
      wire_->send(std::exchange(held_, {}));
  }
  return isThere;
}

std::optional<protocol::Report> Link::take() {
  return isGreeted_ && wire_ ? wire_->reader.take<protocol::Report>() : std::nullopt;
}

std::string Link::readTerminal() { return terminal_ ? terminal_->readOutput() : ""; }

Ending Link::close(std::string* chatter) {
  if (!wire_)
    return {};
  wire_.reset();
  input_ = {};
  output_ = {};
  int status = 0;
  auto hasEnded = [&] { return waitpid(pid_, &status, WNOHANG) != 0; };
  if (!Deadline(1000).await(hasEnded)) {
    hangUpOn([&](const Process& process) { return process.pid == pid_; });
    Deadline(1000).await(hasEnded);
  }
  if (chatter)
    *chatter += readTerminal();
  terminal_.reset();
  return Ending::fromWaitStatus(status);
}

} // namespace rc
