#include "frontend/script.h"

#include <algorithm>

namespace rc {
namespace {

/// Nobody reads further than this, and a file that is not rc would give an error on every line.
constexpr std::size_t maxErrors = 1000;

bool isExit(const ast::Command* command) {
  const auto* simple = command->as<ast::Simple>();
  return simple && ast::isBareWord(*simple->words.front(), "exit");
}

std::string_view takeField(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  std::string_view field = line.substr(0, line.find_first_of(" \t"));
  line.remove_prefix(field.size());
  return field;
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
  std::string_view line = source.text().substr(0, source.text().find('\n'));
  if (!line.starts_with("#!"))
    return "";
  line.remove_prefix(2);
  // The shell may come after a launcher, as in `#!/usr/bin/env -S rc -e`.
  for (std::string_view program; program != "rc" && program != "rcsh";) {
    program = takeField(line);
    if (program.empty())
      return "";
    program.remove_prefix(program.rfind('/') + 1);
  }
  std::string flags;
  for (std::string_view field = takeField(line); field.starts_with('-'); field = takeField(line))
    flags += field.substr(1);
  return flags;
}

} // namespace rc
