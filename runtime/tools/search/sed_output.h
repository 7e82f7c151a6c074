// What sed writes: its output, and the files that the script names.
#pragma once

#include "runtime/tools/search/sed_script.h"
#include "runtime/tools/search/sed_space.h"

namespace rc::tools::sed {

class Outputs {
public:
  explicit Outputs(Invocation& call) : call_(call) {}

  /// Makes the files of the script's `w` commands. Gives 0, or how sed is to end.
  Outcome open(const Script& script);

  /// Adds the newline that the last line written lacked, if it did.
  void endLine() {
    if (std::exchange(owesNewline_, false))
      call_.write("\n");
  }
  void write(std::string_view bytes) {
    endLine();
    call_.write(bytes);
  }
  void writeLine(std::string_view text, bool isTerminated = true);
  void print(const Space& space) {
    if (space.hasNewline())
      write({space.text().data(), space.text().size() + 1});
    else
      writeLine(space.text(), space.isTerminated);
  }
  /// A file that cannot be opened counts as empty.
  void copyFile(const std::string& name);

  void writeTo(std::size_t index, const Space& space);
  /// Writes what is pending for those files.
  void flush();
  void close();
  /// The exit code that a file has earned by failing, or 0.
  int failure() const { return failure_; }

private:
  struct File {
    std::string_view name;
    /// Null for GNU's own /dev/stdout and /dev/stderr.
    std::unique_ptr<Output> output;
    std::string pending;
    bool owesNewline = false;
  };

  void flush(File& file);
  void noteFailure(std::string_view act, std::string_view name, long error);

  Invocation& call_;
  std::vector<File> files_;
  bool owesNewline_ = false;
  int failure_ = 0;
};

/// Whether GNU's sed takes the name for one of its own descriptors.
inline bool isStandardStream(const Invocation& call, std::string_view name) {
  return (isGnu(call) || call.standalone) && (name == "/dev/stdout" || name == "/dev/stderr");
}

} // namespace rc::tools::sed
