// An input is an awk program, and then perhaps a NUL and the text that it reads. In each dialect it
// must be turned down with a line that it has, or run without a fault.
#include "runtime/awk/code/program.h"
#include "runtime/awk/error.h"
#include "test/fuzz/fuzz.h"
#include "test/tools/memory_invocation.h"

#include <algorithm>

namespace rc::testing {
namespace {

bool compiles(std::string_view source, const awk::Dialect& dialect) {
  try {
    return awk::compile(source, dialect) != nullptr;
  } catch (const awk::Error& error) {
    require(error.line > 0 && error.line <= std::ranges::count(source, '\n') + 1 &&
                !error.message.empty(),
            {"the error has no line:", error.message});
    return false;
  }
}

void run(const std::string& source, std::string_view text, tools::Dialect dialect) {
  tools::testing::MemoryInvocation call;
  call.dialect = dialect;
  call.standalone = true;
  call.in.text = text;
  call.writeBudget = 2000;
  call.allocationBudget = 256 * 1024;
  try {
    require(call.run({"awk", "--", source}) != tools::declined || call.mayDecline(),
            {"declined too late"});
  } catch (const tools::testing::Interrupted&) {
    return;
  }
}

void check(std::string_view bytes) {
  const std::string source(bytes.substr(0, bytes.find('\0')));
  const std::string_view text = bytes.substr(std::min(source.size() + 1, bytes.size()));
  compiles(source, awk::mawk);
  if (compiles(source, awk::gawk))
    run(source, text, tools::Dialect::Gnu);
  if (compiles(source, awk::nineBase))
    run(source, text, tools::Dialect::NineBase);
}

} // namespace
} // namespace rc::testing

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  rc::testing::check(rc::testing::asText(data, size));
  return 0;
}
