// The contract between the shell and the programs that it imitates without a process.
#pragma once

#include <sys/stat.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rc::tools {

/// Whose copy of a program is being imitated. 9base is an older plan9port.
enum class Dialect : std::uint8_t { Gnu, Plan9port, NineBase };

/// The `st_rdev` of /dev/null: major number 1, minor number 3.
inline constexpr dev_t nullDevice = 0x103;

/// An exit code, or `declined` to have the real program run instead.
using Outcome = std::optional<int>;
inline constexpr Outcome declined = std::nullopt;

/// Standard input or a named file. Failures are negated `errno` values.
class Input {
public:
  virtual ~Input() = default;

  /// All that is left to read, without consuming it, if that can be known without blocking: the
  /// input is in memory, or is a regular file of moderate size. Valid until the next call here.
  virtual std::optional<std::string_view> peek() = 0;

  /// Consumes the first `count` bytes of what `peek` gave.
  virtual void skip(std::size_t count) = 0;

  /// Flushes pending output if it may block, then reads as read(2) does.
  virtual long read(std::span<char> buffer) = 0;

  /// As fstat(2). Input held in memory describes itself as a pipe.
  virtual int describe(struct stat& status) = 0;
};

/// A named file that is being written. Nothing is buffered.
class Output {
public:
  virtual ~Output() = default;

  /// Gives 0 or a negated `errno` value.
  virtual int write(std::string_view bytes) = 0;
};

/// One run of a tool: all that it may see and do.
///
/// Any call that reads or writes may leave by an exception (a closed pipe, a full disk, a signal),
/// and may return in a forked copy of the process. So tools hold their resources by RAII, catch
/// nothing and make no system calls of their own. Failures are negated `errno` values.
class Invocation {
public:
  /// The words after the program's name. Each is followed by a NUL and holds none.
  std::span<const std::string_view> arguments;
  Dialect dialect = Dialect::Gnu;
  /// Set under --tools=gnu and --tools=plan9, where the real program may not exist: the tool
  /// reports its own errors, and declines only the forms that it lacks.
  bool standalone = false;

  /// The value that the real program would find in its environment.
  virtual std::optional<std::string_view> environment(std::string_view name) = 0;

  /// Null if standard input is closed.
  virtual Input* input() = 0;

  /// Opens a file to read. Unless `standalone`, a name whose opening could be noticed (a FIFO or a
  /// device) fails with ENOTSUP.
  virtual int open(const char* path, std::unique_ptr<Input>& file) = 0;

  /// Opens a file to write, making it if need be, and emptying it unless the tool `appends`.
  virtual int create(const char* path, bool appends, std::unique_ptr<Output>& file) = 0;

  /// Appends to standard output. The shell writes it in blocks, and the rest when the tool ends.
  virtual void write(std::string_view bytes) = 0;

  /// Writes to standard error, after any pending output.
  virtual void complain(std::string_view bytes) = 0;

  /// Lets a signal end a loop that neither reads nor writes, and lets a pipeline stage that runs
  /// for long take a process. Like a read, it may throw or fork.
  virtual void poll() = 0;

  /// Whether the tool may still decline, which drops its pending output: it has consumed no
  /// standard input, changed no file and had no block of output written.
  virtual bool mayDecline() const = 0;

  /// As fstat(2) on the command's own descriptor `number`.
  virtual int describe(int number, struct stat& status) = 0;
  virtual bool isTerminal(int number) = 0;

  /// As stat(2), lstat(2) and access(2) with the effective user. Names that would mean something
  /// else in a process of its own, such as /dev/stdin and /proc/self, fail with ENOTSUP.
  virtual int status(const char* path, struct stat& status) = 0;
  virtual int linkStatus(const char* path, struct stat& status) = 0;
  virtual int access(const char* path, int mode) = 0;

  virtual int workingDirectory(std::string& path) = 0;
  /// The names in a directory but `.` and `..`, in the system's order.
  virtual int listDirectory(const char* path, std::vector<std::string>& names) = 0;
  virtual mode_t creationMask() = 0;
  virtual int makeDirectory(const char* path, mode_t mode) = 0;
  virtual int removeFile(const char* path) = 0;
  /// Seconds since the epoch.
  virtual std::int64_t now() = 0;

protected:
  ~Invocation() = default;
};

struct Tool {
  using Function = Outcome(Invocation&);

  std::string_view name;
  /// Null where that system has no such program, or we do not imitate it.
  Function* gnu;
  Function* plan9;

  Function* in(Dialect dialect) const { return dialect == Dialect::Gnu ? gnu : plan9; }
};

/// The tool of that name, or null.
const Tool* find(std::string_view name);

} // namespace rc::tools
