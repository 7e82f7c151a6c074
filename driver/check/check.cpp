#include "driver/check/check.h"

#include "driver/files.h"

namespace rc::driver {

WarningOptions::WarningOptions() {
  for (std::size_t i = 0; i < enabled_.size(); ++i)
    enabled_[i] = warningTable[i].byDefault;
}

llvm::Error WarningOptions::apply(llvm::StringRef flag) {
  return llvm::createStringError("unknown warning option '" + flag + "'");
}

bool diagnose(const Script& script, const WarningOptions&, llvm::ArrayRef<Finding>) {
  for (const Diagnostic& error : llvm::ArrayRef(script.errors).take_front(20))
    llvm::errs() << render(error, script.name, script.source, llvm::errs().has_colors());
  return script.errors.empty();
}

int checkMain(llvm::ArrayRef<const char*> arguments) {
  int code = 0;
  for (const char* path : arguments) {
    auto script = loadScript(path);
    code |= script ? !diagnose(**script, {}) : fail(script.takeError());
  }
  return code;
}

} // namespace rc::driver
