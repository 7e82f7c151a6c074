// What can be known of a whole program before it runs.
#pragma once

#include "runtime/awk/dialect.h"
#include "runtime/awk/syntax/tree.h"

namespace rc::awk {

/// What a program does besides reading its input to the end and printing.
struct Habits {
  bool readsRecords = false;
  /// It may end with some of its input unread.
  bool stopsEarly = false;
  /// It writes to other files or runs commands, which could see when its output is flushed.
  bool hasOtherOutput = false;
  /// Its result may depend on the order of `for (k in a)`.
  bool walksArrays = false;
  bool usesArguments = false;
  /// It does more with ENVIRON than look up constant names.
  bool usesWholeEnvironment = false;
};

/// Settles which variables are arrays, checks calls, and adds to the remarks. Throws an `Error`.
Habits analyse(Tree& tree, const Dialect& dialect);

/// `node` without the parentheses around it.
const Node& bare(const Node& node);

} // namespace rc::awk
