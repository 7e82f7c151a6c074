#include "driver/compile/toolchain.h"

#include <clang/Basic/FileManager.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Tooling/Tooling.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace rc::driver {
namespace {

/// All that <rcc/script.h> needs of the standard library, so no system header has to be found.
constexpr const char* initializerList = R"(#pragma once
namespace std {
template <class T> class initializer_list {
  const T* first_ = nullptr;
  decltype(sizeof 0) size_ = 0;

public:
  [[gnu::always_inline, gnu::nodebug]] constexpr const T* begin() const { return first_; }
  [[gnu::always_inline, gnu::nodebug]] constexpr auto size() const { return size_; }
};
})";

/// The code is nearly all calls, so the optimiser gains little, and is worth its time only if
/// there is not much.
bool isWorthOptimising(const ir::Module& module) {
  constexpr std::size_t small = 600;
  std::size_t size = 0;
  for (const ir::Function& function : module.functions)
    size += sizeOf(function);
  return size < small;
}

} // namespace

llvm::Error compileWithClang(const ir::Module& module, const Options& options,
                             const std::string& object) {
  auto code = cppSource(module, options);
  if (!code)
    return code.takeError();
  const bool optimise =
      options.optimise && !options.emission.debugInfo && isWorthOptimising(module);
  // Fixed names keep the folder of the build and that of rcc out of the output.
  const std::string source = "/rcc/script.cpp";
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  memory->addFile(source, 0, llvm::MemoryBuffer::getMemBuffer(*code));
  memory->addFile("/rcc/std/initializer_list", 0,
                  llvm::MemoryBuffer::getMemBuffer(initializerList));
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
                                      "-isystem",
                                      "/rcc/std",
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
                    "-DRCC_DEBUG", "-fdebug-compilation-dir=.",
                    "-ffile-prefix-map=" + includeDirectory() + "=/rcc"});
  clang::tooling::ToolInvocation invocation(std::move(command),
                                            std::make_unique<clang::EmitObjAction>(), files.get());
  if (!invocation.run())
    return llvm::createStringError("Clang could not compile the C++ that rcc made");
  return llvm::Error::success();
}

} // namespace rc::driver
