// What one script can know of the others: those that run in its shell, and those further off.
#pragma once

#include "driver/analysis/workspace.h"

namespace rc::driver {

/// A builtin of rc, or a program of Plan 9 or Unix that is likely to be installed.
bool isKnownProgram(std::string_view name);

/// One that rc, mk or Plan 9 sets for every script.
bool isSpecialVariable(std::string_view name);

/// By convention, such a variable is set by rc or by whoever starts the script.
bool isInherited(std::string_view variable);

class Program {
public:
  /// Valid until the workspace changes.
  Program(Workspace& workspace, const Unit& unit);

  const Unit& unit() const { return *units_.front(); }
  /// The script first, and then all that is joined to it by `.`, in either direction.
  const Units& units() const { return units_; }

  bool defines(Space space, std::string_view name) const;
  bool uses(Space space, std::string_view name) const;
  /// Whether a script of the program other than this one defines it.
  bool imports(Space space, std::string_view name) const;

  /// rc exports all functions and variables, so a script may have one from whichever started it.
  /// This is whether such a script could define it: another member of the workspace, or a library
  /// that the scripts of the same folder source. It may read that folder.
  bool inherits(Space space, std::string_view name) const;

  /// It sources a file that cannot be found.
  bool lacksSource() const { return lacksSource_; }
  /// It may define names that none of its files show.
  bool runsUnseenCode() const { return lacksSource_ || computesNames_; }

private:
  Workspace& workspace_;
  Units units_;
  mutable std::optional<Units> libraries_;
  bool lacksSource_ = false;
  bool computesNames_ = false;
};

} // namespace rc::driver
