#include "runtime/builtins/builtin.h"
#include "runtime/shell.h"

namespace rc::builtins {

Builtin* find(std::string_view name) {
  static constexpr std::pair<std::string_view, Builtin*> table[] = {
      {".", dot},       {"builtin", builtin}, {"cd", cd},         {"eval", eval},
      {"exec", exec},   {"exit", exit},       {"finit", finit},   {"flag", flag},
      {"rfork", rfork}, {"shift", shift},     {"ulimit", ulimit}, {"umask", umask},
      {"wait", wait},   {"whatis", whatis},
  };
  for (auto [spelling, function] : table)
    if (spelling == name)
      return function;
  return nullptr;
}

bool print(Shell& shell, std::string_view name, std::string_view text) {
  int failure = writeTo(shell, 1, text);
  if (failure == 0)
    return true;
  if (failure != -EPIPE)
    complain(shell, std::string(name) + ": write error: " + errorText(failure) + "\n");
  shell.setStatus("write error");
  return false;
}

} // namespace rc::builtins
