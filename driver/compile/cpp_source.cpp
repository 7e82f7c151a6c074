#include "driver/compile/toolchain.h"
#include "lower/emit/emit_cpp.h"

#include <clang/Format/Format.h>

namespace rc::driver {
namespace {

clang::format::FormatStyle defaultStyle() {
  clang::format::FormatStyle style = clang::format::getLLVMStyle();
  style.ColumnLimit = 100;
  style.PointerAlignment = clang::format::FormatStyle::PAS_Left;
  return style;
}

/// That of the .clang-format that would apply to the output. What rcc compiles itself must not
/// depend on the folder.
llvm::Expected<clang::format::FormatStyle> styleFor(const Options& options) {
  if (options.emit != Options::Emit::Cpp)
    return defaultStyle();
  const std::string file = (options.output == "-" ? "script" : options.output) + ".cpp";
  auto style = clang::format::getStyle("file", file, /*FallbackStyle=*/"none");
  if (!style)
    return llvm::createStringError("can't lay the C++ out: " + toString(style.takeError()));
  return style->DisableFormat ? defaultStyle() : *style;
}

} // namespace

llvm::Expected<CppSource> cppSource(const ir::Module& module, const Options& options) {
  auto style = styleFor(options);
  if (!style)
    return style.takeError();
  // Script text stays as it is.
  style->BreakStringLiterals = false;
  style->ReflowComments = {};
  style->RawStringFormats.clear();
  return emitCpp(module, options.emission, [&](llvm::StringRef code) {
    std::vector<Replacement> changes;
    for (const clang::tooling::Replacement& change :
         clang::format::reformat(*style, code, clang::tooling::Range(0, code.size())))
      changes.push_back(
          {change.getOffset(), change.getLength(), change.getReplacementText().str()});
    return changes;
  });
}

} // namespace rc::driver
