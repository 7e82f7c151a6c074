// whatis name ...
#include "frontend/keywords.h"
#include "frontend/printer.h"
#include "runtime/eval/builtins/builtin.h"
#include "runtime/eval/functions.h"
#include "runtime/process/borrowed_rc.h"
#include "runtime/process/shell.h"

namespace rc::builtins {
namespace {

/// A name in front of `=` must not read as a keyword.
std::string quotedName(std::string_view name) {
  if (isKeyword(name))
    return "'" + std::string(name) + "'";
  std::string text;
  appendQuoted(text, name, Quoting::Readable);
  return text;
}

std::string commandText(Shell& shell, Symbol& name) {
  std::string text;
  if (Function* function = functionOf(shell, name)) {
    appendQuoted(text = "fn ", name.name, Quoting::Readable);
    return text.append(" ").append(function->printedText(shell.stack)).append("\n");
  }
  // plan9port takes `builtin` for a prefix, and not for a command.
  if (find(name.name) && name.name != "builtin")
    return "builtin " + name.name + "\n";
  std::optional<std::string> file = shell.searchPath.findProgram(name.name);
  return file ? *file + "\n" : text;
}

} // namespace

std::string assignmentText(const Symbol& variable) {
  const Value& value = variable.value;
  std::string text = quotedName(variable.name) + (value.count > 1 ? "=(" : "=");
  for (const Word& word : value) {
    if (&word != value.begin())
      text += ' ';
    // A backslash would join the line to the next.
    if (value.count == 1 && textOf(word).ends_with('\\') &&
        textOf(word).find('\'') == std::string::npos)
      text.append("'").append(textOf(word)).append("'");
    else
      appendQuoted(text, textOf(word));
  }
  return text += value.count > 1 ? ")\n" : "\n";
}

void whatis(Shell& shell, List&& arguments, long) {
  if (arguments.count == 0)
    failOnLength(shell, "Usage: whatis name ...");
  bool allFound = true;
  for (const Word& argument : arguments) {
    Symbol& name = shell.symbols[textOf(argument)];
    std::string text = read(shell, name).count > 0 ? assignmentText(name) : "";
    text += commandText(shell, name);
    if (text.empty()) {
      reportFailure(shell, name.name + ": not found\n");
      allFound = false;
    } else if (!print(shell, "whatis", text)) {
      return;
    }
  }
  shell.setStatus(allFound ? "" : "not found");
}

} // namespace rc::builtins
