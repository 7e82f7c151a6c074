#include "driver/compile/toolchain.h"

#include <clang/Basic/FileManager.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace rc::driver {

llvm::Error compileWithClang(const std::string& code, const Options& options, bool optimise,
                             const std::string& object) {
  // Fixed names keep the folder of the build and that of rcc out of the output.
  const std::string source = "/rcc/script.cpp";
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  memory->addFile(source, 0, llvm::MemoryBuffer::getMemBuffer(code));
  auto overlay =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  overlay->pushOverlay(memory);
  auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), overlay);

  // -O2 takes longer than -O1, and finds no more in code that is mostly calls.
  std::vector<std::string> command = {RCC_CLANG,
                                      "--no-default-config",
                                      "--target=" + options.target,
                                      "-std=c++20",
                                      "-w",
                                      "-nostdinc",
                                      "-isystem",
                                      includeDirectory(),
                                      "-fno-global-isel",
                                      "-mno-implicit-float",
                                      optimise ? "-O1" : "-O0",
                                      options.emission.entry.empty() ? "-fno-pic" : "-fPIC",
                                      "-c",
                                      source,
                                      "-o",
                                      object};
  // The profiling flag describes every function, so that a line can have a breakpoint in each.
  if (options.emission.debugInfo)
    command.insert(command.end(),
                   {"-gline-tables-only", "-gno-column-info", "-fdebug-info-for-profiling",
                    "-DRC_DEBUG", "-fdebug-compilation-dir=.",
                    "-ffile-prefix-map=" + includeDirectory() + "=/rcc"});
  clang::tooling::ToolInvocation invocation(std::move(command),
                                            std::make_unique<clang::EmitObjAction>(), files.get());
  if (!invocation.run())
    return llvm::createStringError("Clang could not compile the C++ that rcc made");
  return llvm::Error::success();
}

} // namespace rc::driver
