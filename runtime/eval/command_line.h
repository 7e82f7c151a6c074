// The command line of rc, as rcsh and a child rc take it.
#pragma once

#include "runtime/value/body.h"
#include "runtime/value/list.h"

#include <optional>

namespace rc {

struct Shell;

struct CommandLine {
  /// Parses the words after the program's name. On a mistake, `error` says what it is.
  CommandLine(std::string_view program, List words);

  bool has(char flag) const { return flags.find(flag) != std::string::npos; }

  std::string program;
  std::string flags;
  /// The argument of `-c`.
  std::optional<std::string> command;
  /// The file, if there is no command, and then the arguments.
  List operands;
  std::string error;
};

/// Whether it asks for prompts, or has nothing to read but a terminal.
bool isInteractive(Shell& shell, const CommandLine& commandLine);

/// Runs the file of that name in `$home`, if there is one.
void readStartupFile(Shell& shell, std::string_view name);
/// Reads `$home/lib/profile` if flag l asks for it.
void readProfile(Shell& shell);
/// Reads that and runs `script`. If rc was started with flag e, it tests the script as a whole.
void runScript(Shell& shell, Body script);

/// Runs the command, the file or standard input. plan9port looks for the file in `$path`.
void runOperands(Shell& shell, CommandLine& commandLine, bool searchesPath);

} // namespace rc
