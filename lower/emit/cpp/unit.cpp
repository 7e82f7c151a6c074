#include "lower/emit/cpp/text.h"
#include "lower/emit/cpp/translator.h"

#include <rcc/abi/layout.h>

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

namespace rc::cpp {

using ir::Op;
using ir::Operand;
using Role = ir::Function::Role;

Unit::Unit(const ir::Module& module, const EmitOptions& options, bool keepsIfNot)
    : module(module), forDebugger(options.debugInfo), keepsIfNot(keepsIfNot),
      functionNames(module.functions.size()) {
  if (!options.entry.empty())
    globals.make(options.entry);
  for (const ir::Module::ScriptInfo& script : module.scripts)
    comments.emplace_back(*script.script);
  nameVariables();
  for (auto [function, name] : llvm::zip(module.functions, functionNames))
    if (function.role == Role::Definition)
      name = globals.make(function.name, "fn");
  for (auto [function, name] : llvm::zip(module.functions, functionNames))
    if (function.role == Role::Script)
      name = globals.make(llvm::sys::path::stem(function.name), "script");
}

void Unit::nameVariables() {
  auto name = [&](llvm::StringRef spelling) {
    if (auto [entry, added] = variables.insert({spelling, ""}); added)
      entry->second = globals.make(spelling == "*"   ? "args"
                                   : spelling == "0" ? "script_name"
                                                     : spelling,
                                   "var");
  };
  for (const ir::Function& function : module.functions)
    forEachInstruction(function.body, [&](const ir::Instruction& each) {
      if (each.op == Op::set_status && each.operands[0].is(Operand::Kind::Integer))
        name("status");
      for (Operand operand : each.operands)
        if ((operand.is(Operand::Kind::Variable) &&
             (each.op != Op::capture || !module.refersTo(operand, "ifs"))) ||
            (operand.is(Operand::Kind::Name) && (info(each.op).effects & ir::SetsName)))
          name(module.names[operand.index]);
    });
}

bool Unit::isChecked(const ir::Region& region) {
  return llvm::any_of(region.body, [&](const ir::Instruction& each) {
    if (each.op == Op::run || each.op == Op::run_words || each.op == Op::poll)
      return (each.operands.back().index & Checked) != 0;
    for (Operand operand : each.operands)
      if (operand.is(Operand::Kind::Code)) {
        if (!checked_.contains(operand.index)) {
          const bool checked = isChecked(module.functions[operand.index].body);
          checked_[operand.index] = checked;
        }
        if (checked_[operand.index])
          return true;
      }
    return llvm::any_of(each.regions, [&](const ir::Region& inner) { return isChecked(inner); });
  });
}

/// Names the symbol as C++ would a global function, so that a debugger shows the name from rc.
std::string Unit::debuggerDeclaration(const std::string& name, llvm::StringRef original) {
  // A blank keeps a leading digit apart from the length.
  const std::string shown =
      (!original.empty() && llvm::isDigit(original[0]) ? " " : "") + original.str();
  std::string symbol = shown.empty() ? "" : "_Z" + llvm::utostr(shown.size()) + shown + "v";
  if (unsigned earlier = symbols_[symbol]++; earlier > 0 || symbol.empty())
    symbol += "." + llvm::utostr(earlier);
  return "void " + name + "(Shell&) __asm__(" + stringLiteral(symbol) +
         ") __attribute__((noinline));\n";
}

void Unit::addFunction(const std::string& name, const std::string& parameters,
                       const std::string& body, const std::string& preamble) {
  const bool usesShell = body.find(note::shell) != std::string::npos;
  definitions.push_back(preamble + "void " + name + (usesShell ? "(Shell& sh" : "(Shell&") +
                        parameters + ") {\n" + body + "}\n\n");
}

void Unit::define(std::size_t index, std::string preamble) {
  const ir::Function& function = module.functions[index];
  const std::string& name = functionNames[index];
  const Where where{static_cast<unsigned>(function.script), function.line};
  Names locals(&globals);
  std::string body = Translator(*this, {name, &locals, where}).body(function).text;
  Comments& remaining = comments[function.script];
  body += function.role == Role::Script ? remaining.takeRest()
                                        : remaining.takeToEndOfFunction(function.line);
  preamble = llvm::StringRef(preamble).ltrim('\n').str();
  if (forDebugger) {
    preamble += debuggerDeclaration(name, function.name) + where.mark();
    // A step into the function stops here, before its first command.
    body.insert(0, where.call() + ";\n");
  }
  addFunction(name, "", body, preamble);
}

} // namespace rc::cpp
