// An input is a script. If it parses, its IR must be valid after every pass, whichever one is left
// out, and so must the LLVM module made of it. Nothing runs.
#include "lower/build/lower.h"
#include "lower/emit/emit_cpp.h"
#include "lower/emit/emit_llvm.h"
#include "lower/passes/passes.h"
#include "test/fuzz/fuzz.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/raw_ostream.h>

namespace rc::testing {
namespace {

void check(std::string_view bytes) {
  Script script("input", bytes);
  if (!script.errors.empty())
    return;
  ir::Module module = lower(LowerInput{&script, "input", "input"}, {});
  emitCpp(module, {});
  // The size chooses the pass, so that any script is also a seed. Half of the time it is none.
  const std::size_t skipped = bytes.size() % (2 * ir::passTable().size());
  std::optional<std::string> problem = runPasses(
      module,
      [&](const ir::Pass& pass) { return std::size_t(&pass - ir::passTable().data()) != skipped; },
      [](const ir::Pass&) {});
  require(!problem, {problem.value_or("")});

  llvm::LLVMContext context;
  llvm::Module emitted("input", context);
  emitLlvm(module, {}, emitted);
  require(!llvm::verifyModule(emitted, &llvm::errs()), {"invalid LLVM IR"});
}

} // namespace
} // namespace rc::testing

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  rc::testing::check(rc::testing::asText(data, size));
  return 0;
}
