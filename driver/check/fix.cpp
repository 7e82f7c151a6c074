#include "driver/check/fix.h"

#include "driver/analysis/program.h"
#include "driver/support/edit.h"

namespace rc::driver {
namespace {

/// rc reads no further than a top-level `exec`, so a script that works may keep anything there.
std::uint32_t endOfCode(const Unit& unit) {
  for (const ast::Command* command : unit.nodes().topLevel())
    if (const ast::Simple* call = simpleIn(command);
        call && call->words.size() > 1 && isBareWord(*call->words.front(), "exec"))
      return command->range.end;
  return UINT32_MAX;
}

} // namespace

std::string fix(Workspace& workspace, const std::string& name, std::string saved,
                WarningSet enabled) {
  // One replacement can uncover another: inside it, or behind a syntax error on the same line.
  constexpr int maxRounds = 16;
  for (int round = 0; round < maxRounds; ++round) {
    const Unit& unit = *workspace.find(name);
    const std::uint32_t end = endOfCode(unit);
    std::vector<Edit> edits;
    for (const Problem& problem :
         examine(Program(workspace, unit), enabled, Diagnostic::Severity::Warning))
      if (const Diagnostic& each = problem.diagnostic;
          problem.isCertain && each.replacement && each.range.begin < end)
        edits.push_back({each.range, *each.replacement});
    if (edits.empty())
      break;
    std::string fixed = applyEdits(saved, unit.script().source, edits);
    auto next = std::make_shared<Script>(name, fixed);
    if (unit.script().errors.empty() && !next->errors.empty())
      break;
    saved = std::move(fixed);
    workspace.add(std::move(next));
  }
  return saved;
}

} // namespace rc::driver
