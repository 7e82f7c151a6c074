// Words that the compiler's shape inference proves to have the wrong number of elements.
#include "driver/check/checks.h"

#include "lower/analysis/shape_faults.h"

#include <llvm/ADT/STLExtras.h>

namespace rc::driver {
namespace {

std::string wordCount(std::size_t count) {
  return count == 0 ? "an empty list" : std::to_string(count) + " words";
}

Finding describe(const ShapeFault& fault) {
  switch (fault.kind) {
  case ShapeFault::Kind::EmptyInConcat:
    return {Warning::EmptyConcat, fault.range,
            "'^' with an empty list ends the script; '$\"name' is always one word"};
  case ShapeFault::Kind::MismatchedConcat:
    return {Warning::MismatchedConcat, fault.range,
            "'^' cannot join " + wordCount(fault.left) + " to " + wordCount(fault.right) +
                "; the lists need the same length, or one word on a side"};
  case ShapeFault::Kind::RedirectionTarget:
    return {Warning::RedirectionTarget, fault.range,
            "a redirection needs one file name, but this is " + wordCount(fault.left)};
  case ShapeFault::Kind::VariableName:
    return {Warning::VariableName, fault.range,
            "a variable's name must be one word, but this is " + wordCount(fault.left)};
  }
  __builtin_unreachable();
}

/// The inference takes such a call for a program, which can set no variable.
bool callsForeignFunction(const Context& context) {
  return llvm::any_of(context.functions(), [&](const auto& entry) {
    const auto& [name, mentions] = entry;
    return mentions.definitions.empty() && !isKnownProgram(name) &&
           (context.defines(name) || context.program().inherits(Space::Function, name));
  });
}

} // namespace

void checkShapes(Context& context) {
  // The lists of `$(ls a)` and `<(ls a)` have a better explanation already.
  std::unordered_set<std::uint32_t> explained;
  for (const Finding& finding : context.findings())
    if (finding.warning == Warning::ShSubstitution)
      explained.insert(finding.range.begin + 1);
  const std::vector<ShapeFault> faults = findShapeFaults(context.script());
  if (faults.empty() || callsForeignFunction(context))
    return;
  for (const ShapeFault& fault : faults) {
    if (explained.contains(fault.range.begin))
      continue;
    Finding finding = describe(fault);
    context.warn(finding.warning, finding.range, finding.message);
  }
}

} // namespace rc::driver
