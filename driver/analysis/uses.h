// What scripts need from outside themselves: the files that they source and the programs they run.
#pragma once

#include "driver/analysis/finding.h"
#include "driver/analysis/syntax.h"
#include "frontend/script.h"

#include <llvm/ADT/StringSet.h>
#include <rcc/abi/layout.h>

namespace rc::driver {

struct Use {
  enum class Kind : std::uint8_t { Source, Program };
  /// `Fallback` is a built-in tool in a form that it lacks.
  enum class Provider : std::uint8_t { Embedded, BuiltIn, Fallback, External, Computed };

  Kind kind;
  Provider provider;
  /// A computed name is given as it is written.
  std::string name;
  const ast::Word* word;
};

class UseFinder {
public:
  UseFinder(ToolMode tools, llvm::StringSet<> embedded)
      : tools_(tools), embedded_(std::move(embedded)) {}

  /// Notes the functions that the script defines, which are no programs in any script.
  void learnFunctions(const Script& script);

  /// In the order of the text.
  std::vector<Use> uses(const Script& script) const;

  /// A tool-form warning for each `Fallback`.
  std::vector<Finding> lackingForms(const Script& script) const;

private:
  void addCall(WordSpan words, std::vector<Use>& uses) const;
  Use use(Use::Kind kind, WordSpan words) const;

  ToolMode tools_;
  llvm::StringSet<> embedded_;
  llvm::StringSet<> functions_;
};

} // namespace rc::driver
