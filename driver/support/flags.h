// Divides a command line into the options of flags.td and operands.
#pragma once

#include <llvm/Option/OptTable.h>
#include <llvm/Option/Option.h>

#include <vector>

namespace rc::driver {

enum FlagId {
  OPT_INVALID,
#define OPTION(...) LLVM_MAKE_OPT_ID(__VA_ARGS__),
#include "driver/support/flags.inc"
#undef OPTION
};

/// Whose options a command line may hold.
enum Audience { ForCompile = 1 << 1, ForCheck = 1 << 2, ForFormat = 1 << 3 };

struct Argument {
  /// `OPT_INPUT` for an operand, `OPT_UNKNOWN` for an option that the audience lacks, and
  /// `OPT_INVALID` for one whose value is missing.
  FlagId id;
  /// The first word, as it was written.
  llvm::StringRef text;
  /// The option without its value: `--emit`, `-o`.
  llvm::StringRef name;
  llvm::StringRef value;
  /// The words that come after it.
  llvm::ArrayRef<const char*> rest;
};

/// In order. All that follows `--` is an operand.
std::vector<Argument> parseArguments(llvm::ArrayRef<const char*> words, Audience audience);

} // namespace rc::driver
