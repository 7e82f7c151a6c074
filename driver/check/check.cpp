#include "driver/check/check.h"

#include "driver/analysis/program.h"
#include "driver/check/fix.h"
#include "driver/support/files.h"
#include "driver/support/flags.h"
#include "driver/support/inputs.h"
#include "driver/support/text.h"

#include <llvm/Support/JSON.h>

namespace rc::driver {
namespace {

constexpr std::string_view usage = R"(usage: rcc check [OPTIONS] SCRIPT|FOLDER...

Reports errors and likely mistakes, and runs nothing. '-' is standard input.

  -WNAME, -Wno-NAME   turn one warning on or off
  -Wall, -w           turn all warnings on or off
  -Werror             treat warnings as errors
  --fix               mend what cannot work as it is written, and report the rest
  --format=text|json  text goes to standard error, JSON to standard output
  --help              show this text

The comment '# rcc:ignore NAME' silences a warning on its line, or on the next
if it stands alone. Exit codes: 0, 1 for errors, 2 for bad usage.

Warnings:
)";

int printHelp() {
  std::string text(usage);
  for (const WarningInfo& warning : warningTable)
    text.append("  ").append(warning.name).append(warning.byDefault ? "\n" : " (off by default)\n");
  llvm::Error error = writeAtomically("-", text, 0);
  return error ? fail(std::move(error)) : 0;
}

/// Gives what it has printed.
std::string print(const Report& report, const Script& script) {
  std::string text = render(report, script, llvm::errs().has_colors());
  llvm::errs() << text;
  // With nowhere to report to, the exit code still tells the result.
  llvm::errs().clear_error();
  return text;
}

void writeJson(llvm::json::OStream& json, const Report& report, const Script& script) {
  auto text = [&](llvm::StringRef key, llvm::StringRef value) {
    json.attribute(key, llvm::json::isUTF8(value) ? value.str() : llvm::json::fixUTF8(value));
  };
  const LineTable lines(script.source.text());
  auto fields = [&](const Diagnostic& diagnostic, bool isCertain = false) {
    Position begin = lines.positionOf(diagnostic.range.begin);
    Position end = lines.positionOf(diagnostic.range.end);
    json.attribute("line", begin.line);
    json.attribute("column", begin.column);
    json.attribute("endLine", end.line);
    json.attribute("endColumn", end.column);
    text("message", diagnostic.message);
    // A replacement in another encoding would not survive the trip.
    if (diagnostic.replacement && llvm::json::isUTF8(*diagnostic.replacement))
      text(isCertain ? "replacement" : "suggestion", *diagnostic.replacement);
  };
  for (const Problem& problem : report)
    json.object([&] {
      text("file", script.name);
      text("severity", problem.isError() ? "error" : "warning");
      text("name", problem.warning ? nameOf(*problem.warning) : "syntax");
      fields(problem.diagnostic, problem.isCertain);
      if (problem.note)
        json.attributeObject("note", [&] { fields(*problem.note); });
    });
}

struct Input {
  std::string path;
  std::string saved;
};

/// Leaves in the workspace what the file now holds.
llvm::Error fixFile(Workspace& workspace, const Input& input, WarningSet enabled) {
  const std::string name = scriptName(input.path);
  const std::string fixed = fix(workspace, name, input.saved, enabled);
  if (input.path == "-")
    return writeAtomically("-", fixed, 0);
  llvm::Error error =
      fixed == input.saved ? llvm::Error::success() : rewriteAtomically(input.path, fixed);
  if (error)
    workspace.add(std::make_shared<Script>(name, input.saved));
  return error;
}

} // namespace

WarningOptions::WarningOptions() {
  for (std::size_t i = 0; i < enabled_.size(); ++i)
    enabled_[i] = warningTable[i].byDefault;
}

llvm::Error WarningOptions::apply(llvm::StringRef flag) {
  if (flag == "-w") {
    quiet_ = true;
    return llvm::Error::success();
  }
  llvm::StringRef name = flag;
  bool on = !name.consume_front("-Wno-") && name.consume_front("-W");
  const auto* found = llvm::find_if(warningTable, [&](const WarningInfo& warning) {
    return name == llvm::StringRef(warning.name);
  });
  if (found != std::end(warningTable))
    enabled_[found - warningTable] = on;
  else if (name == "all")
    enabled_ = on ? ~WarningSet() : WarningSet();
  else if (name == "error")
    severity_ = on ? Diagnostic::Severity::Error : Diagnostic::Severity::Warning;
  else
    return llvm::createStringError("unknown warning option '" + flag +
                                   "'; 'rcc check --help' lists the warnings");
  return llvm::Error::success();
}

bool diagnose(const Program& program, const WarningOptions& options, llvm::ArrayRef<Finding> extra,
              std::string& transcript) {
  Report report = examine(program, options.enabled(), options.severity(), extra);
  transcript += print(report, program.unit().script());
  return !hasErrors(report);
}

bool diagnoseSyntax(const Script& script) {
  print(syntaxErrors(script), script);
  return script.errors.empty();
}

int checkMain(llvm::ArrayRef<const char*> arguments) {
  WarningOptions options;
  bool fixing = false;
  bool asJson = false;
  std::vector<std::string> operands;
  for (const Argument& argument : parseArguments(arguments, ForCheck)) {
    if (argument.id == OPT_INPUT)
      operands.push_back(argument.text.str());
    else if (argument.id == OPT_help)
      return printHelp();
    else if (argument.id == OPT_fix)
      fixing = true;
    else if (argument.id == OPT_format && (argument.value == "text" || argument.value == "json"))
      asJson = argument.value == "json";
    else if (argument.id != OPT_warning && argument.id != OPT_quiet)
      return usageError("unknown option '" + argument.text + "'; see 'rcc check --help'");
    else if (llvm::Error error = options.apply(argument.text))
      return usageError(llvm::toString(std::move(error)));
  }
  if (operands.empty())
    return usageError("no script to check; see 'rcc check --help'");
  if (fixing && asJson && llvm::is_contained(operands, "-"))
    return usageError("the fixed script and the JSON cannot both go to standard output");

  // All are read before any is checked, so that each knows the others.
  Workspace workspace;
  std::vector<Input> inputs;
  int code = forEachScript(operands, [&](const std::string& path, std::string saved) {
    if (!workspace.find(scriptName(path))) {
      workspace.add(std::make_shared<Script>(scriptName(path), saved));
      inputs.push_back({path, std::move(saved)});
    }
    return 0;
  });

  std::string output;
  llvm::raw_string_ostream stream(output);
  llvm::json::OStream json(stream, /*IndentSize=*/2);
  json.arrayBegin();
  for (const Input& input : inputs) {
    llvm::Error error =
        fixing ? fixFile(workspace, input, options.enabled()) : llvm::Error::success();
    const Unit& unit = *workspace.find(scriptName(input.path));
    Report report = examine(Program(workspace, unit), options.enabled(), options.severity());
    if (asJson)
      writeJson(json, report, unit.script());
    else
      print(report, unit.script());
    code |= error ? fail(std::move(error)) : static_cast<int>(hasErrors(report));
  }
  json.arrayEnd();
  llvm::Error error = asJson ? writeAtomically("-", output + "\n", 0) : llvm::Error::success();
  return error ? fail(std::move(error)) : code;
}

} // namespace rc::driver
