#include "driver/check/report.h"

#include "driver/check/checks.h"
#include "driver/check/hints.h"

#include <algorithm>
#include <unordered_map>

namespace rc::driver {
namespace {

using Severity = Diagnostic::Severity;

std::vector<Finding> runChecks(const Program& program) {
  Context context(program);
  for (auto* check : {checkShCommands, checkShExpansions, checkQuoting, checkBuiltins})
    check(context);
  // These would be misled by the commands that a syntax error takes out of the tree. A check that
  // explains a node comes before those that would misread it.
  if (context.script().errors.empty())
    for (auto* check :
         {checkNames,    checkCharacters, checkConditions, checkAssignments,  checkLists,
          checkScopes,   checkSpelling,   checkSubscripts, checkTestCalls,    checkEmptiness,
          checkPatterns, checkExpansion,  checkFunctions,  checkLoops,        checkRedirections,
          checkStatus,   checkIfNot,      checkLayout,     checkReachability, checkShapes})
      check(context);
  return context.takeFindings();
}

/// The warnings that `# rcc:ignore NAME...` turns off: on its line, or if it stands alone, on the
/// next. Without names it turns off all.
class Silences {
public:
  Silences(const Script& script, const LineTable& lines) {
    constexpr std::string_view marker = "rcc:ignore";
    for (Range comment : script.comments) {
      std::string_view text = script.source.text(comment);
      std::size_t at = text.find(marker);
      if (at == text.npos)
        continue;
      std::string names(text.substr(at + marker.size()));
      std::replace_if(
          names.begin(), names.end(), [](char c) { return c == ',' || isBlank(c); }, ' ');
      bool alone = indentationAt(script.source.text(), comment.begin).has_value();
      WarningSet& silenced = byLine_[lines.positionOf(comment.begin).line + alone];
      for (std::size_t i = 0; i < silenced.size(); ++i)
        if (names.find_first_not_of(' ') == names.npos || isOneOf(warningTable[i].name, names))
          silenced.set(i);
    }
  }

  WarningSet on(std::uint32_t line) const {
    auto found = byLine_.find(line);
    return found == byLine_.end() ? WarningSet() : found->second;
  }

private:
  std::unordered_map<std::uint32_t, WarningSet> byLine_;
};

/// An sh script gets one warning, and one error if rc cannot parse it, in place of hundreds.
Report examineSh(const Script& script, Severity severity) {
  std::string_view text = script.source.text();
  Range line{0, static_cast<std::uint32_t>(std::min(text.find('\n'), text.size()))};
  std::string message = "this is a script for " + std::string(interpreterOf(text)) + ", not for rc";
  Report report{{{severity, 1, line, message}, Warning::ShScript}};
  if (!script.errors.empty()) {
    report.push_back({withHint(script.errors.front(), text)});
    report.back().diagnostic.replacement.reset();
  }
  return report;
}

} // namespace

Report syntaxErrors(const Script& script) {
  Report report;
  for (const Diagnostic& error : script.errors)
    report.push_back({.diagnostic = withHint(error, script.source.text()), .isCertain = true});
  return report;
}

Report examine(const Program& program, WarningSet enabled, Severity severity,
               std::span<const Finding> extra) {
  const Script& script = program.unit().script();
  std::string_view text = script.source.text();
  if (enabled[static_cast<int>(Warning::ShScript)] && isShScript(text))
    return examineSh(script, severity);

  Report report = syntaxErrors(script);
  std::vector<Finding> findings = enabled.any() ? runChecks(program) : std::vector<Finding>();
  findings.insert(findings.end(), extra.begin(), extra.end());
  const LineTable lines(text);
  const Silences silences(script, lines);
  for (Finding& finding : findings) {
    std::uint32_t line = lines.positionOf(finding.range.begin).line;
    if (!(enabled & ~silences.on(line))[static_cast<int>(finding.warning)])
      continue;
    report.push_back({{severity, line, finding.range, std::move(finding.message),
                       std::move(finding.replacement)},
                      finding.warning});
    report.back().isCertain = finding.isCertain;
    if (const auto& note = finding.note)
      report.back().note = {Severity::Note, lines.positionOf(note->range.begin).line, note->range,
                            note->message};
  }
  std::sort(report.begin(), report.end(), [](const Problem& a, const Problem& b) {
    return std::tie(a.diagnostic.range.begin, a.warning) <
           std::tie(b.diagnostic.range.begin, b.warning);
  });
  return report;
}

bool hasErrors(const Report& report) {
  return std::any_of(report.begin(), report.end(), std::mem_fn(&Problem::isError));
}

std::string render(const Report& report, const Script& script, bool colour) {
  struct Tally {
    std::string_view noun;
    std::size_t limit;
    std::size_t count = 0;
  };
  Tally errors{"error", 20};
  Tally warnings{"warning", 100};

  std::string out;
  for (const Problem& problem : report) {
    // A warning that -Werror promotes must not crowd out a syntax error.
    Tally& tally = problem.warning ? warnings : errors;
    if (++tally.count > tally.limit)
      continue;
    Diagnostic named = problem.diagnostic;
    if (problem.warning)
      named.message += " [" + std::string(nameOf(*problem.warning)) + "]";
    out += render(named, script.name, script.source, colour);
    if (problem.note)
      out += render(*problem.note, script.name, script.source, colour);
  }
  for (const Tally& tally : {errors, warnings})
    if (tally.count > tally.limit)
      out += script.name + ": too many " + std::string(tally.noun) + "s; only the first " +
             std::to_string(tally.limit) + " are shown\n";
  return out;
}

} // namespace rc::driver
