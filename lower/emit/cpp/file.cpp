// The file as a whole: variables, functions, and then what only the runtime needs to know.
#include "lower/emit/cpp/text.h"
#include "lower/emit/cpp/translator.h"

#include <rcc/abi/layout.h>

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace rc::cpp {
namespace {

using ir::Op;
using ir::Operand;

/// The formatter takes about this much at a time, which keeps its time linear.
constexpr std::size_t batchSize = 200'000;
constexpr std::size_t tableWidth = 64;

/// Whether a word might be for `eval`, and hold an `if not` that has no `if` of its own.
bool mayEvaluateIfNot(const ir::Module& module) {
  for (std::size_t i = 0; i < module.constants.size(); ++i)
    for (llvm::StringRef word : module.constants[i])
      for (std::size_t at = 0; (at = word.find("if not", at)) != llvm::StringRef::npos; ++at)
        if (llvm::StringRef before = word.take_front(at).rtrim(" \t");
            !before.empty() && llvm::StringRef("&|!@)").contains(before.back()))
          return true;
  return false;
}

bool isInternal(const ir::Instruction& setUp) {
  return setUp.op != Op::configure && setUp.op != Op::add_script && setUp.op != Op::become_plan9;
}

class File {
public:
  File(const ir::Module& module, const EmitOptions& options, bool keepsIfNot)
      : module_(module), options_(options), unit_(module, options, keepsIfNot),
        setUp_(module.functions.front().body.body), heading_(unit_.comments.front().takeHeading()) {
    for (const ir::Instruction& each : setUp_)
      if (each.op == Op::add_script)
        unit_.define(each.operands[3].index, "");
  }

  bool isExact() const { return unit_.keepsIfNot || !unit_.needsIfNot; }

  CppSource write(CppFormatter formatter) {
    if (options_.debugInfo) {
      std::vector<std::string> files;
      files.reserve(module_.scripts.size());
      for (const ir::Module::ScriptInfo& script : module_.scripts)
        files.push_back(script.file);
      page_.add(opening() + setUpDeclaration + entry() + "\nnamespace {\n\n" + variables(), {});
      for (const std::string& definition : unit_.definitions)
        page_.addForDebugger(definition, files);
      page_.add("} // namespace\n\n#line 1 \"set-up\"\n" + setUp(), {});
      return {page_.text(), unit_.functionNames};
    }
    std::string batch = opening() + "namespace {\n\n" + variables();
    for (const std::string& definition : unit_.definitions) {
      const bool unwieldy = definition.find(note::unwieldy) != std::string::npos;
      if (unwieldy || batch.size() > batchSize)
        page_.add(std::exchange(batch, {}), formatter);
      if (unwieldy)
        page_.add(definition, {});
      else
        batch += definition;
    }
    page_.add(batch + "} // namespace\n", formatter);
    page_.add(
        "\n// Messages give lines of rc until an edit moves this line, and then lines of C++.\n",
        {});
    page_.add("constexpr bool unedited = __LINE__ == " + llvm::utostr(page_.line()) + ";\n\n", {});
    page_.add(setUp() + "\n" + entry(), formatter);
    return {page_.text(), unit_.functionNames};
  }

private:
  static constexpr const char* setUpDeclaration = "static void setUp(Setup& setup);\n\n";

  std::string opening() const {
    std::string text = heading_ + (heading_.empty() ? "" : "\n") + "#include <rcc/script.h>\n";
    if (llvm::any_of(setUp_, isInternal))
      text +=
          "\n// setUp needs the runtime of the rcc that wrote this file.\n#include <rcc/abi.h>\n";
    return text + "\nusing namespace rcc;\n\n";
  }

  std::string variables() const {
    std::string text;
    for (const auto& [name, identifier] : unit_.variables)
      text += "Variable " + identifier + "{" + stringLiteral(name) + "};\n";
    return text + (text.empty() ? "" : "\n");
  }

  std::string textOf(Operand operand) const { return stringLiteral(module_.texts[operand.index]); }

  /// As `Setup::lines` reads it.
  std::string tableOf(std::size_t script) const {
    std::vector<std::string> rows(1);
    for (const auto& [line, where] : page_.entries()) {
      if (where.script != script)
        continue;
      if (rows.back().size() > tableWidth)
        rows.emplace_back();
      rows.back() += llvm::utostr(line) + ":" + llvm::utostr(where.line) +
                     (where.command ? "@" + llvm::utostr(where.command) : "") + " ";
    }
    return "\"" + llvm::join(rows, "\"\n\"") + "\"";
  }

  std::string configure(const ir::Operands& operands) const {
    constexpr const char* tools[] = {"Auto", "None", "Gnu", "Plan9", "NineBase"};
    std::string text;
    if (operands[0] != Operand::enumerator(ToolMode::Auto))
      text += std::string("setup.tools(Setup::Tools::") + tools[operands[0].index] + ");\n";
    return text + (operands[1].index ? "" : "setup.forkAlways();\n");
  }

  std::string addScript(const ir::Operands& operands) const {
    const std::size_t code = operands[3].index;
    const std::string call =
        "setup.script(" + unit_.functionNames[code] + ", " + textOf(operands[0]);
    if (options_.debugInfo)
      return call + ", " + textOf(operands[2]) + ", " + textOf(operands[1]) + ");\n";
    return call + (module_.texts[operands[2].index].empty() ? "" : ", " + textOf(operands[2])) +
           ");\nif (unedited)\nsetup.lines(" + textOf(operands[1]) + ", " +
           tableOf(module_.functions[code].script) + ");\n";
  }

  /// Any other operation, by its entry in the ABI.
  std::string callEntry(const ir::Instruction& instruction) const {
    std::string text =
        "rc::abi::rc_" + info(instruction.op).name.str() + "(reinterpret_cast<rc::Core*>(&setup)";
    for (Operand operand : instruction.operands)
      text +=
          ", " + (operand.is(Operand::Kind::Text) ? textOf(operand) : llvm::itostr(operand.index));
    return text + ");\n";
  }

  std::string setUpCall(const ir::Instruction& instruction) const {
    switch (instruction.op) {
    case Op::configure:
      return configure(instruction.operands);
    case Op::add_script:
      return addScript(instruction.operands);
    case Op::become_plan9:
      return "setup.actAsPlan9();\n";
    default:
      return callEntry(instruction);
    }
  }

  std::string setUp() const {
    std::string text = "static void setUp(Setup& setup) {\n";
    for (const ir::Instruction& each : setUp_)
      text += setUpCall(each);
    if (!unit_.sources.empty())
      text += "// What whatis prints, and other shells import.\n";
    for (const auto& [function, source] : unit_.sources)
      text += "setup.source(" + unit_.functionNames[function] + ", " + textOf(source) + ");\n";
    return text + "}\n";
  }

  std::string entry() const {
    if (options_.entry.empty())
      return "int main(int argc, char** argv) {\nreturn start(setUp, argc, argv);\n}\n";
    const std::string visible = "__attribute__((visibility(\"default\"))) int ";
    const std::string parameters = "(const rc_host* host, int argc, char** argv, char** envp)";
    const std::string body = " {\nreturn start(setUp, host, argc, argv, envp);\n}\n";
    if (!isReserved(options_.entry) && !options_.entry.starts_with('_'))
      return "extern \"C\" " + visible + options_.entry + parameters + body;
    return visible + "rc_entry" + parameters + " __asm__(" + stringLiteral(options_.entry) +
           ");\nint rc_entry" + parameters + body;
  }

  const ir::Module& module_;
  const EmitOptions& options_;
  Unit unit_;
  const std::vector<ir::Instruction>& setUp_;
  std::string heading_;
  Page page_;
};

} // namespace
} // namespace rc::cpp

rc::CppSource rc::emitCpp(const ir::Module& module, const EmitOptions& options,
                          CppFormatter formatter) {
  if (cpp::File file(module, options, cpp::mayEvaluateIfNot(module)); file.isExact())
    return file.write(formatter);
  return cpp::File(module, options, /*keepsIfNot=*/true).write(formatter);
}
