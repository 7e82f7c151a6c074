// The world of an awk program that runs as a tool.
#pragma once

#include "runtime/awk/dialect.h"
#include "runtime/awk/world.h"
#include "runtime/tools/support/processes.h"

namespace rc::tools {

class AwkWorld final : public awk::World {
public:
  /// Thrown by `doubt`.
  struct Declined {};

  AwkWorld(Invocation& call, const awk::Dialect& dialect) : call_(call), dialect_(dialect) {}

  int open(const char* name, Access access, std::unique_ptr<awk::Stream>& stream) override;
  int system(const char* command) override;
  long readInput(std::span<char> buffer) override;
  void writeOutput(std::string_view bytes) override { call_.write(bytes); }
  void flushOutput() override;
  bool outputIsTerminal() override { return call_.isTerminal(1); }
  void complain(std::string_view bytes) override { call_.complain(bytes); }
  std::vector<std::string> environment() override;
  std::optional<std::string_view> environment(std::string_view name) override {
    return call_.environment(name);
  }
  std::int64_t now() override { return call_.machine().now().tv_sec; }
  void poll() override { call_.poll(); }
  void doubt() override;

  /// Input that can be peeked at is not consumed until this, so that awk may decline until then.
  void consumeInput();

private:
  int start(const char* command, Processes::Pipe pipe, std::unique_ptr<Child>& child);

  Invocation& call_;
  const awk::Dialect& dialect_;
  /// How much of what can be peeked at has been read.
  std::size_t peeked_ = 0;
  bool isStream_ = false;
};

} // namespace rc::tools
