// From IR to machine code, through LLVM, Clang and lld, all in this process.
#pragma once

#include "driver/compile/awk_programs.h"
#include "lower/emit/emit_cpp.h"

namespace rc::driver {

inline constexpr llvm::StringRef targets[] = {"x86_64-linux-gnu", "aarch64-linux-gnu"};
llvm::StringRef hostTarget();

// resources.cpp: the files that are installed beside rcc
/// The path must last.
void setResourceFolder(llvm::StringRef path);
std::string resourceFolder();
std::string includeDirectory();
std::string runtimeLibrary(llvm::StringRef target);
std::string fastPathBitcode(llvm::StringRef target);
/// Says what to install for a target whose `file` is missing.
llvm::Error missingForTarget(llvm::StringRef target, llvm::StringRef file);

// llvm_backend.cpp
void initialiseTargets();
/// Whether to run an optimising code generator. It slows down the cold functions too, so a huge
/// script does without.
bool deservesOptimiser(const ir::Module& module);
/// An object file, or the text of the optimised module under --emit=llvm.
llvm::Expected<std::string> compileWithLlvm(const ir::Module& module, const Options& options);
/// An object file with the machine code of these programs, for either back end.
llvm::Expected<std::string> compileAwk(const AwkPrograms& programs, const Options& options);

// cpp_source.cpp
/// Takes the IR before any pass.
llvm::Expected<CppSource> cppSource(const ir::Module& module, const Options& options);

// clang_backend.cpp
/// Takes the IR before any pass, and leaves it changed.
llvm::Error compileWithClang(ir::Module& module, const Options& options, const std::string& object);

// link.cpp
llvm::Error link(llvm::ArrayRef<std::string> objects, const Options& options,
                 const std::string& output);

} // namespace rc::driver
