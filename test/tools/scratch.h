// A folder of sample files, and the two ways to run a command in it.
#pragma once

#include "test/tools/cases.h"
#include "test/tools/memory_invocation.h"

namespace rc::tools::testing {

/// A trickle is a stream that gives a few bytes at a time, as a slow writer's does.
enum class Feed : std::uint8_t { Memory, Stream, Trickle, File };

struct Trial {
  Command command;
  std::string input;
  Feed feed = Feed::Memory;
  /// Each is NAME=value.
  std::vector<std::string> environment;
  mode_t creationMask = 022;
  bool discardsErrors = false;
  bool standalone = false;
};

/// All that a script could see of a run.
struct Effects {
  Outcome code;
  std::string out;
  std::string errors;
  std::string unread;
  /// What is in `m`, the only folder that commands change.
  std::string tree;

  bool operator==(const Effects&) const = default;
};

/// The working directory for as long as it lives.
class Scratch {
public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  /// Throws `Interrupted` if the tool seems endless.
  Effects runTool(const Trial& trial, Dialect dialect, const Release& release);
  Effects runProgram(const Trial& trial, const std::string& path);
  /// What a tool that declines must leave.
  Effects untouched(const Trial& trial);

private:
  std::string path_ = "/tmp/rcc-tools-XXXXXX";
};

} // namespace rc::tools::testing
