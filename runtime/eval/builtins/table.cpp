#include "runtime/eval/builtins/builtin.h"
#include "runtime/process/shell.h"

namespace rc::builtins {

std::span<const Entry> all() {
  static constexpr Entry table[] = {
      {".", dot},       {"builtin", builtin}, {"cd", cd},         {"eval", eval},
      {"exec", exec},   {"exit", exit},       {"finit", finit},   {"flag", flag},
      {"rfork", rfork}, {"shift", shift},     {"ulimit", ulimit}, {"umask", umask},
      {"wait", wait},   {"whatis", whatis},
  };
  return table;
}

Builtin* find(std::string_view name) {
  for (auto [spelling, function] : all())
    if (spelling == name)
      return function;
  return nullptr;
}

void reportFailure(Shell& shell, std::string_view message) {
  complain(shell, message);
  shell.notify(&Observer::failInBuiltin);
}

bool print(Shell& shell, std::string_view name, std::string_view text) {
  int failure = writeTo(shell, 1, text);
  if (failure == 0)
    return true;
  if (failure != -EPIPE)
    reportFailure(shell, std::string(name) + ": write error: " + errorText(failure) + "\n");
  shell.setStatus("write error");
  return false;
}

} // namespace rc::builtins
