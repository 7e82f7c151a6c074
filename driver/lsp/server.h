// `rcc --lsp`, a server of the Language Server Protocol on standard input and output.
#pragma once

#include <llvm/ADT/ArrayRef.h>

namespace rc::driver {

/// Takes the arguments after `--lsp`, and returns the exit code.
int lspMain(llvm::ArrayRef<const char*> arguments);

} // namespace rc::driver
