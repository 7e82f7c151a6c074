// A real program sees only the disk. So a file of the name space that it is given, or that it is,
// is lent to it on a descriptor, and goes by the name /dev/fd/N.
#pragma once

#include "runtime/process/program.h"
#include "runtime/space/name_space.h"

namespace rc {

/// Gives the process the working folder that the script believes in. The launch becomes `AsChild`
/// if the shell has something to do after the program.
Launch prepareLaunch(Shell& shell, const Value& arguments, Launch launch);

/// Whether the program works on files by name, and is given an embedded one. It would be misled by
/// another name, so its built-in twin had better report any error itself.
bool needsTrueNames(const Shell& shell, std::string_view program, const Value& arguments);

/// The descriptors stay in the shell's table for as long as this lives.
class LentFiles {
public:
  explicit LentFiles(Shell& shell);
  LentFiles(const LentFiles&) = delete;
  ~LentFiles();

  // These return 0 or a negated errno value.

  /// Replaces each argument that names a file which the program would not find.
  int translateArguments(std::string_view program, List& arguments);
  /// Does the same for a file that is to be executed, if it may be.
  int translateProgram(std::string& path);

private:
  bool needsAnotherName(const Target& target) const;
  int nameFor(const Target& target, std::string& path);

  Shell& shell_;
  const Descriptors::Mark mark_;
  /// Scripts seldom redirect numbers as high as this.
  int number_ = 20;
};

} // namespace rc
