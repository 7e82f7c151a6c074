#include "driver/compile/toolchain.h"
#include "lower/passes/passes.h"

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

/// A function with its loops, which the IR keeps apart.
struct Extent {
  void add(const ir::Module& module, const ir::Function& function) {
    size += sizeOf(function);
    hot |= function.hot;
    forEachInstruction(function.body, [&](const ir::Instruction& each) {
      if (each.op == ir::Op::Invoke)
        add(module, module.functions[each.operands[0].index]);
    });
  }
  std::size_t size = 0;
  bool hot = false;
};

/// What to include first, so that the fast paths are inlined into the hot functions and no other
/// function is optimised. Empty if none is hot.
std::string preludeForSpeed(ir::Module& module, const CppSource& source) {
  makeCallsDirect(module);
  chooseHotCode(module);
  // In instructions of the IR. A long script has spent more of its time already.
  std::size_t total = 0;
  for (const ir::Function& function : module.functions)
    total += sizeOf(function);
  constexpr std::size_t most = 400;
  std::size_t budget = most - std::min(total / 6, most);
  std::string hot;
  for (auto [name, function] : llvm::zip(source.functionNames, module.functions)) {
    Extent extent;
    if (!name.empty())
      extent.add(module, function);
    if (!extent.hot || extent.size > budget)
      continue;
    budget -= extent.size;
    // Nothing calls it by name, so all that always_inline does is to exempt it from the pragma.
    hot += "[[gnu::flatten, gnu::always_inline]] void " + name + "(rcc::Shell&);\n";
  }
  if (hot.empty() || !deservesOptimiser(module))
    return "";
  return "#pragma clang optimize off\n#include <rcc/script.h>\n#pragma clang optimize on\n"
         "#include <rcc/script/fast.h>\nnamespace {\n" +
         hot + "}\n#pragma clang optimize off\n";
}

} // namespace

llvm::Error compileWithClang(ir::Module& module, const Options& options,
                             const std::string& object) {
  auto code = cppSource(module, options);
  if (!code)
    return code.takeError();
  const bool debug = options.emission.debugInfo;
  const std::string prelude = debug              ? "#include <rcc/script/debug.h>\n"
                              : options.optimise ? preludeForSpeed(module, *code)
                                                 : "";
  // Fixed names keep the folder of the build and that of rcc out of the output.
  const std::string source = "/rcc/script.cpp";
  auto memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  memory->addFile(source, 0, llvm::MemoryBuffer::getMemBuffer(code->text));
  memory->addFile("/rcc/prelude.h", 0, llvm::MemoryBuffer::getMemBuffer(prelude));
  memory->addFile("/rcc/std/initializer_list", 0,
                  llvm::MemoryBuffer::getMemBuffer(initializerList));
  auto overlay =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
  overlay->pushOverlay(memory);
  auto files = llvm::makeIntrusiveRefCnt<clang::FileManager>(clang::FileSystemOptions(), overlay);

  std::vector<std::string> command = {
      RCC_CLANG, "--no-default-config", "--target=" + options.target, "-std=c++20", "-w",
      "-nostdinc", "-isystem", includeDirectory(), "-isystem", "/rcc/std", "-fno-global-isel",
      "-mno-implicit-float", debug || prelude.empty() ? "-O0" : "-O2", "-fno-strict-aliasing",
      // They would give each temporary a landing pad of its own.
      "-Xclang", "-disable-lifetime-markers", "-include", "/rcc/prelude.h",
      options.emission.entry.empty() ? "-fno-pic" : "-fPIC", "-c", source, "-o", object};
  // The profiling flag describes every function, so that a line can have a breakpoint in each.
  if (debug)
    command.insert(command.end(), {"-gline-tables-only", "-gno-column-info",
                                   "-fdebug-info-for-profiling", "-fdebug-compilation-dir=.",
                                   "-ffile-prefix-map=" + includeDirectory() + "=/rcc"});
  clang::tooling::ToolInvocation invocation(std::move(command),
                                            std::make_unique<clang::EmitObjAction>(), files.get());
  if (!invocation.run())
    return llvm::createStringError("Clang could not compile the C++ that rcc made");
  return llvm::Error::success();
}

} // namespace rc::driver
