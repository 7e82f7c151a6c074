// The rest of what a process of its own could do, for a tool that runs programs written by users.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

/// A command that sh is running. If it is dropped unawaited, it runs on without its pipe.
class Child {
public:
  virtual ~Child() = default;

  /// Writes all of `bytes` to its standard input, and gives 0.
  virtual int write(std::string_view bytes) = 0;
  /// As read(2) on its standard output.
  virtual long read(std::span<char> buffer) = 0;
  /// Closes the pipe, waits, and gives the status as wait(2) does.
  virtual int wait() = 0;
};

/// The rules of `Invocation` hold here too. After any of the first three, a tool cannot decline.
class Processes {
public:
  /// Which descriptor of a child's is a pipe to the tool.
  enum class Pipe : std::int8_t { None = -1, Input, Output };

  virtual int start(const char* command, Pipe pipe, std::unique_ptr<Child>& child) = 0;
  /// Opens what `Files::open` will not, such as a FIFO or /dev/fd/3.
  virtual int openSpecial(const char* path, std::unique_ptr<Input>& file) = 0;
  /// Writes the pending standard output.
  virtual void flush() = 0;

  /// All that the real program would find there, each as `name=value`.
  virtual std::vector<std::string> environment() = 0;
  /// Ends the tool as a write to a pipe that has no reader would.
  [[noreturn]] virtual void breakPipe() = 0;

protected:
  ~Processes() = default;
};

} // namespace rc::tools
