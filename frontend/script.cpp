#include "frontend/script.h"

#include "frontend/interpreter_line.h"

#include <algorithm>

namespace rc {
namespace {

/// Nobody reads further than this, and a file that is not rc would give an error on every line.
constexpr std::size_t maxErrors = 1000;

bool isExit(const ast::Command* command) {
  const auto* simple = command->as<ast::Simple>();
  return simple && ast::isBareWord(*simple->words.front(), "exit");
}

} // namespace

Script::Script(std::string name, std::string_view bytes)
    : name(std::move(name)), source(Source::file(bytes)), arena(std::make_unique<ast::Arena>()) {
  Parser parser(source);
  parser.keepComments(comments);
  parser.keepBrokenTrees();
  reachableEnd = source.text().size();
  while (errors.size() < maxErrors) {
    Line line = parser.parseLine(*arena);
    if (line.outcome == Line::Outcome::End)
      break;
    if (line.commands) {
      const auto& commands = line.commands->commands;
      auto found = std::find_if(commands.begin(), commands.end(), isExit);
      if (!exit && found != commands.end()) {
        exit = *found;
        reachableEnd = line.range.end;
      }
      lines.push_back(std::move(line));
    } else if (exit) {
      trailingData = std::move(line.errors.front());
      std::erase_if(comments, [&](Range comment) { return comment.begin >= line.range.begin; });
      break;
    } else {
      errors.insert(errors.end(), line.errors.begin(), line.errors.end());
      brokenLines.push_back(line.recovered);
    }
  }
}

std::string Script::interpreterFlags() const {
  // The shell may come after any launcher, as in `#!/usr/bin/nice rc -e`.
  InterpreterLine line(source.text());
  for (std::string_view program; program != "rc" && program != "rcsh";)
    if (program = line.nextProgram(); program.empty())
      return "";
  std::string flags;
  for (std::string_view word = line.nextWord(); word.starts_with('-'); word = line.nextWord())
    flags += word.substr(1);
  return flags;
}

} // namespace rc
