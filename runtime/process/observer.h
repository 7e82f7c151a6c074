// What --backtrace, --profile and --attachable see of a running shell. A shell with none of them
// has no observer, and such an executable has none of their code.
#pragma once

#include "frontend/ast.h"

#include <rcc/abi/layout.h>

#include <string>
#include <string_view>

namespace rc {

/// What runs one level deeper than its caller.
struct Callee {
  enum class Kind : unsigned char { Function, DotFile, Eval, ChildRc };
  Kind kind;
  std::string_view name;
};

/// A command that is about to start, as the evaluator or compiled code knows it.
struct Landmark {
  const ast::Command* tree = nullptr;
  /// If there is no tree, what `lengthSensitiveWords` made of it.
  const char* sensitiveWords = "";
};

enum class ForkCause : unsigned char {
  /// --no-elide-forks
  Option,
  /// `&` or a process substitution.
  Job,
  NeedsProcess,
  MayBlock,
  RanLong,
  /// A program has left a process behind that still writes to a backquote.
  Straggler,
  /// A stage or a job within it is about to have a process.
  InnerStage,
  /// The id of a child rc is about to be seen.
  ChildRc,
};

/// An exception leaves calls without a word, so `Core::callDepth` says which are still running.
class Observer {
public:
  virtual ~Observer() = default;

  /// `Core::place` is already that of the command.
  virtual void reach(Landmark) {}
  /// The shell looks at its signals: between commands if something needs its attention, and in the
  /// midst of one that waits or runs on. Only here between commands, and in `reach`, may an
  /// observer change what names mean.
  virtual void pause(bool /*isBetweenCommands*/) {}
  /// A builtin, a program, or a construct such as `fn`, has its words and is about to act.
  virtual void act(std::string_view /*name*/) {}
  /// Both come at the caller's depth and place.
  virtual void enterCall(Callee) {}
  virtual void leaveCall() {}
  /// The second comes in the parent, whether or not there was a fork.
  virtual void enterSubshell() {}
  virtual void leaveSubshell() {}

  /// Comes in both processes. `isAwaited` if the parent will do nothing but wait.
  virtual void fork(ForkCause, bool /*isChild*/, bool /*isAwaited*/) {}
  virtual void launch(const std::string& /*program*/, const Value& /*arguments*/,
                      bool /*replacesShell*/) {}
  /// These three follow the message. The last may be about a list of the wrong length.
  virtual void failToLaunch() {}
  virtual void failInBuiltin() {}
  virtual void warn(bool /*concernsLength*/) {}
  virtual void exitByFlag() {}

  /// Whether a fatal signal should wait for `end`, as it does for `sigexit`.
  virtual bool needsEnd() const { return false; }
  virtual void end() {}
};

} // namespace rc
