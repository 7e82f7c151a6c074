// rcc's command line, for compiling, `rcc run` and `rcc deps`.
#pragma once

#include "driver/check/check.h"
#include "lower/build/lower.h"
#include "lower/emit/emit.h"

namespace rc::driver {

struct Options {
  enum class Backend : std::uint8_t { Llvm, Cpp };
  enum class Emit : std::uint8_t { Executable, Object, Shared, Ast, Ir, Cpp, Llvm };
  /// Instead of compiling.
  enum class Query : std::uint8_t { None, Help, Version, Passes, IncludeDirectory, Runtime };

  struct Embedded {
    std::string name;
    std::string path;
  };

  struct EmbeddedFolder {
    /// An absolute path, or empty.
    std::string at;
    std::string path;
  };

  bool emitsText() const { return emit >= Emit::Ast; }

  llvm::StringSet<> embeddedNames() const {
    llvm::StringSet<> names;
    for (const Embedded& each : embedded)
      names.insert(each.name);
    return names;
  }

  Query query = Query::None;
  std::string script;
  std::vector<Embedded> embedded;
  std::vector<EmbeddedFolder> folders;
  /// Patterns, for paths within those folders.
  std::vector<std::string> excluded;
  /// `-` is standard output.
  std::string output;
  std::string depfile;
  /// One of `targets`, in toolchain.h.
  std::string target;
  Backend backend = Backend::Llvm;
  Emit emit = Emit::Executable;
  bool optimise = true;
  /// For `rcc run`, whose executable lies in no folder.
  bool runsAtOnce = false;
  llvm::StringSet<> disabledPasses;
  llvm::StringSet<> printedPasses;
  LowerOptions lowering;
  EmitOptions emission;
  WarningOptions warnings;
  /// What follows the script, for `rcc run`.
  llvm::ArrayRef<const char*> scriptArguments;
};

enum class Command : std::uint8_t { Compile, Run, Deps };

/// An error is a mistake of usage.
llvm::Expected<Options> parseOptions(llvm::ArrayRef<const char*> arguments, Command command);

extern const char* const helpText;

} // namespace rc::driver
