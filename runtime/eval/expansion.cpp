#include "runtime/eval/expansion.h"

#include "frontend/here_text.h"
#include "runtime/process/borrowed_rc.h"
#include "runtime/value/words.h"

namespace rc {

std::string_view singleName(Shell& shell, const Value& name, NameUse use) {
  if (name.count != 1)
    failOnLength(shell, use == NameUse::Bind ? "variable name must be singleton\n" //
                                             : "variable name not singleton!");
  return textOf(name.word);
}

List lookUp(Shell& shell, std::string_view name, NameUse use) {
  List value;
  if (std::optional index = argumentIndex(name); index && use == NameUse::ReadArgument)
    abi::rc_element(&value, &shell.star.value, static_cast<long>(*index));
  else if (const Symbol* variable = shell.symbols.find(name))
    value = read(shell, *variable);
  return value;
}

List interpolate(Shell& shell, std::string_view text) {
  std::string result;
  splitHereText(
      text, [&](std::string_view piece) { result += piece; },
      [&](std::string_view name) {
        result += joinText(lookUp(shell, name, NameUse::ReadArgument));
      });
  return List(result);
}

List concatOrFail(Shell& shell, Parts parts) {
  List result;
  if (ConcatError error = concatenate(parts, result); error != ConcatError::None)
    failOnLength(shell, error == ConcatError::EmptyList
                            ? "null list in concatenation"
                            : "mismatched list lengths in concatenation");
  return result;
}

} // namespace rc
