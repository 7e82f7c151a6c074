#include "runtime/tools/supports.h"

#include "runtime/tools/support/empty_world.h"

namespace rc::tools {
namespace {

/// Ends a rehearsal: a tool has accepted its arguments by the time it writes.
struct Wrote {};

/// A world with no files and no input. Running the tool there keeps its forms stated only once.
class Rehearsal final : public Invocation, Input {
public:
  std::optional<std::string_view> environment(std::string_view) override { return std::nullopt; }
  Input* input() override { return this; }
  Files& files() override { return files_; }
  Machine& machine() override { return machine_; }
  void write(std::string_view) override { throw Wrote(); }
  void complain(std::string_view) override { throw Wrote(); }
  void poll() override { throw Wrote(); }
  bool mayDecline() const override { return true; }
  int describe(int, struct stat& status) override { return describe(status); }
  bool isTerminal(int) override { return false; }

private:
  std::optional<std::string_view> peek() override { return ""; }
  void skip(std::size_t) override {}
  long read(std::span<char>) override { return 0; }
  int describe(struct stat& status) override {
    status = {};
    status.st_mode = S_IFIFO;
    return 0;
  }

  NoFiles files_;
  NoMachine machine_;
};

} // namespace

bool supports(const Tool& tool, Dialect dialect, std::span<const std::string_view> arguments) {
  Tool::Function* run = tool.in(dialect);
  if (!run)
    return false;
  const std::vector<std::string> terminated(arguments.begin(), arguments.end());
  const std::vector<std::string_view> words(terminated.begin(), terminated.end());
  Rehearsal call;
  call.arguments = words;
  call.dialect = dialect;
  call.release = usualRelease(tool.name);
  call.standalone = true;
  try {
    return run(call) != declined;
  } catch (const Wrote&) {
    return true;
  }
}

} // namespace rc::tools
