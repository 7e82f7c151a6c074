// What --system=plan9 adds to a shell. It is reached only through this interface, so that the
// linker leaves it out of every other program.
#pragma once

#include "runtime/host/own_process.h"
#include "runtime/value/status.h"

#include <optional>

namespace rc {

struct Plan9 {
  virtual ~Plan9() = default;

  /// Sets the variables that Plan 9's kernel and init would have.
  virtual void setDefaults() = 0;
  /// Nothing unless the name is a command that works on the name space.
  virtual std::optional<Ending> runCommand(std::string_view name, const Value& arguments) = 0;

  /// Whether bytes for /env would be lost if this process were to become a program or a new rc.
  virtual bool isWriting() const = 0;
  /// Passes on what this process has written in /env, and takes in what others have.
  virtual void catchUp() = 0;
  /// The same, when a program that may have been lent such files has ended.
  virtual void afterProgram() = 0;
  /// The block for execve, with the files that have been written in /env.
  virtual char* const* environmentOfProgram() = 0;
  /// As `Shell::startAfresh`, and then imports those files.
  virtual void startAfresh(OwnProcess process) = 0;
  /// As `rfork e`, or as `rfork E`.
  virtual void separateEnvironment(bool empties, OwnProcess process) = 0;
};

} // namespace rc
