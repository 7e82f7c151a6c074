// All that differs between the versions of LLVM that rcc builds with.
#pragma once

#include <clang/Basic/DiagnosticOptions.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/TargetParser/Triple.h>

// The arguments of a GenericOptTable, given the tables that llvm-tblgen has written.
#if LLVM_VERSION_MAJOR >= 20
#define RCC_OPTION_TABLES(infos) OptionStrTable, OptionPrefixesTable, infos
#else
#define RCC_OPTION_TABLES(infos) infos
#endif

namespace rc::driver {

// A triple as targets and modules take it, and options as a DiagnosticsEngine takes them.
#if LLVM_VERSION_MAJOR >= 21
using TargetTriple = llvm::Triple;
inline clang::DiagnosticOptions& defaultDiagnosticOptions() {
  static clang::DiagnosticOptions options;
  return options;
}
#else
using TargetTriple = std::string;
inline clang::DiagnosticOptions* defaultDiagnosticOptions() { return new clang::DiagnosticOptions; }
#endif

#if LLVM_VERSION_MAJOR >= 22
template <class Action> auto atScopeExit(Action action) { return llvm::scope_exit(action); }
#else
template <class Action> auto atScopeExit(Action action) { return llvm::make_scope_exit(action); }
#endif

} // namespace rc::driver
