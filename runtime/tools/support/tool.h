// The contract between the shell and the programs that it imitates without a process.
#pragma once

#include "runtime/tools/support/failures.h"
#include "runtime/tools/support/files.h"
#include "runtime/tools/support/machine.h"
#include "runtime/tools/support/release.h"

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace rc::tools {

/// Whose copy of a program is being imitated. 9base is an older plan9port.
enum class Dialect : std::uint8_t { Gnu, Plan9port, NineBase };

/// An exit code, or `declined` to have the real program run instead.
using Outcome = std::optional<int>;
inline constexpr Outcome declined = std::nullopt;

class Processes;

/// One run of a tool: all that it may see and do.
///
/// Any call that reads or writes may leave by an exception (a closed pipe, a full disk, a signal),
/// and may return in a forked copy of the process. So tools hold their resources by RAII, catch
/// nothing and make no system calls of their own. Failures are negated `errno` values.
class Invocation {
public:
  /// The program's name, as the script wrote it.
  std::string_view name;
  /// The words after the program's name. Each is followed by a NUL and holds none.
  std::span<const std::string_view> arguments;
  Dialect dialect = Dialect::Gnu;
  /// What is installed, or else the `usualRelease`. Where versions differ, follow it or decline.
  Release release;
  /// Set under --tools=gnu and --tools=plan9, where the real program may not exist: the tool
  /// reports its own errors, and declines only the forms that it lacks.
  bool standalone = false;

  /// What comes of a failure to close the output. A tool sets it where that depends on the run.
  enum class FailedClose : std::uint8_t { Fails, IsUnseen, Succeeds };
  FailedClose failedClose = FailedClose::Fails;

  /// The value that the real program would find in its environment.
  virtual std::optional<std::string_view> environment(std::string_view name) = 0;

  /// Null if standard input is closed.
  virtual Input* input() = 0;

  virtual Files& files() = 0;
  virtual Machine& machine() = 0;
  /// Null where no command can be run.
  virtual Processes* processes() { return nullptr; }

  /// Appends to standard output. The shell writes it in blocks, and the rest when the tool ends.
  virtual void write(std::string_view bytes) = 0;

  /// Writes what is pending. False if output has failed, and the tool is one that goes on then.
  virtual bool flush() { return true; }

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

protected:
  ~Invocation() = default;
};

struct Tool {
  using Function = Outcome(Invocation&);

  std::string_view name;
  /// Null where that system has no such program, or we do not imitate it.
  Function* gnu;
  Function* plan9;
  Failures gnuFailures = {};
  Failures plan9Failures = heedless;

  Function* in(Dialect dialect) const { return dialect == Dialect::Gnu ? gnu : plan9; }
};

/// The tool of that name, or null.
const Tool* find(std::string_view name);

/// How `tool` fails when it stands in for that release.
const Failures& failuresOf(const Tool& tool, Dialect dialect, const Release& release);

} // namespace rc::tools
