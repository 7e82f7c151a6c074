// Runs a tool with its input, its output and a few files all held in memory.
#pragma once

#include "runtime/tools/support/tool.h"
#include "test/tools/memory_files.h"

#include <map>
#include <new>

namespace rc::tools::testing {

/// Stops a tool that seems endless, as a closed pipe or a signal would.
struct Interrupted : std::bad_alloc {};

/// `operator new` interrupts a tool that asks for more than this at once.
inline std::size_t allocationLimit = SIZE_MAX;

class MemoryInvocation : public Invocation {
public:
  virtual ~MemoryInvocation() = default;

  std::map<std::string, std::string, std::less<>> variables;
  std::shared_ptr<MemoryFiles> store = std::make_shared<MemoryFiles>();
  std::optional<Release> installed;
  MemoryInput in;
  std::string out;
  std::string errors;
  bool discardsErrors = false;
  /// Each write uses up its size, and one more.
  std::size_t writeBudget = 1 << 20;
  std::size_t allocationBudget = 1 << 20;

  /// `words` starts with the tool's name.
  Outcome run(const std::vector<std::string>& words) {
    const std::vector<std::string_view> views(words.begin() + 1, words.end());
    arguments = views;
    release = installed.value_or(usualRelease(words[0]));
    store->standalone = standalone;
    const struct Limit {
      explicit Limit(std::size_t size) { allocationLimit = size; }
      ~Limit() { allocationLimit = SIZE_MAX; }
    } limit(allocationBudget);
    return find(words[0])->in(dialect)(*this);
  }

  std::optional<std::string_view> environment(std::string_view name) override {
    const auto found = variables.find(name);
    return found == variables.end() ? std::nullopt : std::optional<std::string_view>(found->second);
  }
  Input* input() override { return &in; }
  MemoryFiles& files() override { return *store; }
  Machine& machine() override { return machine_; }
  void write(std::string_view bytes) override {
    if (bytes.size() >= writeBudget)
      throw Interrupted();
    writeBudget -= bytes.size() + 1;
    out += bytes;
  }
  void complain(std::string_view bytes) override { errors += bytes; }
  void poll() override { write({}); }
  bool mayDecline() const override {
    return in.offset == 0 && !store->wereChanged && out.size() < 4096 &&
           (errors.empty() || discardsErrors);
  }
  int describe(int number, struct stat& result) override {
    result = number == 0 ? in.status : decltype(in.status){.st_mode = S_IFIFO};
    return number == 2 && discardsErrors ? ::stat("/dev/null", &result) : 0;
  }
  bool isTerminal(int) override { return false; }

private:
  NoMachine machine_;
};

} // namespace rc::tools::testing
