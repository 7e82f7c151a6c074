// C++ identifiers for rc's names.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <string>

namespace rc::cpp {

/// Whether C++, its common macros or the emitted code have a use for the identifier already.
bool isReserved(llvm::StringRef identifier);

/// The identifiers of one scope, which are as like the names that they stand for as they can be.
class Names {
public:
  /// None hides one of `outer`.
  explicit Names(const Names* outer = nullptr) : outer_(outer) {}

  /// A new identifier. If it is taken, `kind` may set it apart.
  std::string make(llvm::StringRef name, llvm::StringRef kind = "");

private:
  bool tryTake(llvm::StringRef identifier);

  const Names* outer_;
  llvm::StringSet<> taken_;
  llvm::StringMap<std::size_t> repeats_;
};

} // namespace rc::cpp
