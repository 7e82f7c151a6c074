// Reading scripts, writing results, and reporting what went wrong with either.
#pragma once

#include "frontend/script.h"

#include <llvm/ADT/StringRef.h>
#include <llvm/ADT/Twine.h>
#include <llvm/Support/Error.h>

#include <memory>
#include <string>

namespace rc::driver {

/// The name of a script in messages: `-` is `<stdin>`.
std::string scriptName(llvm::StringRef path);

/// A script as it was saved. `-` is standard input. Errors read "FILE: cause".
llvm::Expected<std::string> readScript(llvm::StringRef path);

/// Reads and parses a script. Syntax errors are in the result, and are no failure here.
llvm::Expected<std::unique_ptr<Script>> loadScript(llvm::StringRef path);

/// Replaces the file, or the one that it links to, in one step, with permissions `mode` less the
/// umask. On failure the old file stays. Devices, pipes and `-` are written in place.
llvm::Error writeAtomically(llvm::StringRef path, llvm::StringRef bytes, unsigned mode);

/// The same for a regular file that exists, which keeps its permissions and, if it may, its owner.
llvm::Error rewriteAtomically(llvm::StringRef path, llvm::StringRef bytes);

/// Prints `rcc: error: ...` and returns the exit code for a failure, 1.
int fail(llvm::Error error);

/// Prints `rcc: error: ...` and returns the exit code for bad usage, 2.
int usageError(const llvm::Twine& message);

} // namespace rc::driver
