// An input is a byte of settings, a tool's name and its arguments with a backquote after each, a
// NUL, and the text that is both standard input and the file `f`. $RCC_FUZZ_TOOL keeps a run to the
// tool of that name.

#include "test/tools/memory_invocation.h"

#include <cstdlib>

using namespace rc::tools;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size == 0)
    return 0;
  const unsigned settings = data[0];
  std::string_view rest(reinterpret_cast<const char*>(data + 1), size - 1);
  std::vector<std::string> words(1);
  for (; !rest.empty() && rest[0] != '\0'; rest.remove_prefix(1)) {
    if (rest[0] == '`')
      words.emplace_back();
    else
      words.back() += rest[0];
  }
  words.pop_back();
  static const char* const only = std::getenv("RCC_FUZZ_TOOL");
  if (only && (words.empty() || words[0] != only))
    return -1;

  testing::MemoryInvocation call;
  call.dialect = static_cast<Dialect>((settings & 3) % 3);
  call.standalone = settings & 4;
  call.in.peekable = !(settings & 8);
  call.in.chunk = 7;
  if (settings & 16)
    call.variables["LANG"] = "C.UTF-8";
  call.files().texts["f"] = call.in.text = rest.substr(rest.empty() ? 0 : 1);
  call.writeBudget = 2000;
  call.allocationBudget = 32 * 1024;

  const Tool* tool = words.empty() ? nullptr : find(words[0]);
  if (!tool || !tool->in(call.dialect))
    return 0;
  try {
    if (call.run(words) == declined && !call.mayDecline())
      std::abort();
  } catch (const testing::Interrupted&) {
    return 0;
  }
  return 0;
}
