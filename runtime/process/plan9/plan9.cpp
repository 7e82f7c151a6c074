#include "runtime/process/plan9/plan9.h"

#include "runtime/process/shell.h"

namespace rc {

void becomePlan9(Shell& shell) {
  const OwnProcess process = needProcess(shell);
  shell.plan9 = std::make_shared<Plan9>(shell, process);
  NameSpace& space = shell.space;
  space.binds.separate(process);
  space.alias("/fd", "/dev/fd");
  space.attach(EnvFolder::place, shell.plan9->env);
  for (std::string_view place : Console::places)
    space.attach(place, shell.plan9->console);
  for (std::string_view place : MissingServices::places)
    space.attach(place, shell.plan9->missing);
}

char* const* environmentOfProgram(Shell& shell) {
  if (!shell.plan9)
    return shell.environment.block();
  // A file too big for Linux to pass on is scratch, and worth no warning.
  constexpr Size largest = 64 * 1024;
  const Size depth = shell.variables.depth();
  for (const auto& [name, text] : shell.plan9->env.changes())
    if (!name.starts_with(EnvFolder::functionPrefix))
      shell.variables.bind(shell.symbols[name],
                           text && text->size() <= largest ? EnvFolder::wordsIn(text) : List());
  char* const* block = shell.environment.block();
  shell.variables.unbindTo(depth);
  return block;
}

} // namespace rc
