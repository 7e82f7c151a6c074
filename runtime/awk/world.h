// All that a running program may see and do.
//
// Any call here may leave by an exception, and may return in a forked copy of the process. So
// nothing is written from a destructor. Failures are negated `errno` values.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rc::awk {

/// A file, or a pipe to or from a command.
class Stream {
public:
  virtual ~Stream() = default;

  /// As read(2). A directory gives EISDIR.
  virtual long read(std::span<char> buffer) = 0;
  /// Writes all of `bytes`, and gives 0.
  virtual int write(std::string_view bytes) = 0;
  /// Closes a pipe and gives its command's wait status. A file gives 0 if all is well.
  virtual int close() = 0;
};

class World {
public:
  enum class Access : std::uint8_t { Read, Write, Append, ReadCommand, WriteCommand };

  virtual int open(const char* name, Access access, std::unique_ptr<Stream>& stream) = 0;
  /// Runs `command` with sh, and gives its wait status.
  virtual int system(const char* command) = 0;

  virtual long readInput(std::span<char> buffer) = 0;
  /// What is written may be held back until the next read, complaint or command.
  virtual void writeOutput(std::string_view bytes) = 0;
  virtual void flushOutput() = 0;
  virtual bool outputIsTerminal() = 0;
  virtual void complain(std::string_view bytes) = 0;

  /// Each entry is `name=value`.
  virtual std::vector<std::string> environment() = 0;
  virtual std::optional<std::string_view> environment(std::string_view name) = 0;
  /// Seconds since the epoch.
  virtual std::int64_t now() = 0;

  /// Called now and then, so that an endless loop can be interrupted.
  virtual void poll() = 0;
  /// The real awk might do otherwise from here on. This throws if it can still be run instead.
  virtual void doubt() = 0;

protected:
  ~World() = default;
};

} // namespace rc::awk
