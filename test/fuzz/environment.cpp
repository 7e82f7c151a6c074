// An input is an environment, with a NUL after each entry. Importing it and parsing its functions
// must run nothing, and what the shell exports must pass through another shell unchanged.
#include "runtime/eval/functions.h"
#include "runtime/eval/startup.h"
#include "runtime/process/shell.h"
#include "test/fuzz/fuzz.h"

namespace rc::testing {
namespace {

using Entries = std::vector<std::string>;

template <class... Arguments> int forbidden(const rc_host*, Arguments...) { std::abort(); }

const rc_host inertHost = {
    .size = sizeof(rc_host),
    .version = RC_HOST_VERSION,
    .open = forbidden,
    .write = [](const rc_host*, int fd, const void* bytes, size_t size) -> long {
      std::string_view text(static_cast<const char*>(bytes), size);
      require(fd == 2 && text.starts_with("rc: "), {"a command ran:", text});
      return static_cast<long>(size);
    },
    .chdir = forbidden,
    .mkdir = forbidden,
    .unlink = forbidden,
    .spawn = forbidden,
    .exec = forbidden,
    .fork = forbidden,
    .sigaction = [](const rc_host*, int, const struct sigaction*, struct sigaction*) { return 0; },
};

Entries passThroughShell(Entries entries) {
  std::vector<char*> envp;
  for (std::string& entry : entries)
    envp.push_back(entry.data());
  envp.push_back(nullptr);

  Shell shell(&inertHost);
  startShell(shell, envp.data(), "", "rc");
  std::vector<Symbol*> names;
  shell.symbols.forEach([&](Symbol& name) { names.push_back(&name); });
  for (Symbol* name : names)
    if (const Function* function = functionOf(shell, *name))
      require(function->body->braced && name->name != "sigexit", {name->name, function->text});

  Entries exported;
  for (char* const* entry = shell.environment.block(); *entry; ++entry)
    exported.emplace_back(*entry);
  return exported;
}

void check(std::string_view bytes) {
  Entries entries(1);
  for (char c : bytes) {
    if (c == '\0')
      entries.emplace_back();
    else
      entries.back() += c;
  }
  Entries first = passThroughShell(entries);
  Entries second = passThroughShell(first);
  require(first.size() == second.size(), {"entries came or went"});
  for (std::size_t i = 0; i < first.size(); ++i)
    require(first[i] == second[i], {first[i], second[i]});
}

} // namespace
} // namespace rc::testing

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  rc::testing::check(rc::testing::asText(data, size));
  return 0;
}
