#include "driver/rcsh/completion/completion.h"

#include "driver/rcsh/completion/completion_function.h"
#include "driver/rcsh/completion/last_word.h"
#include "frontend/characters.h"
#include "frontend/printer.h"
#include "runtime/eval/builtins/builtin.h"
#include "runtime/process/shell.h"
#include "runtime/value/words.h"

#include <unistd.h>

#include <algorithm>

namespace rc {
namespace {

using Role = LastWord::Role;

/// The names that start with a prefix. A directory's ends in a slash.
class Choices {
public:
  Choices(Shell& shell, std::string_view prefix) : shell_(shell), prefix_(prefix) {}

  void addVariables() {
    shell_.symbols.forEach([&](const Symbol& symbol) {
      if (symbol.value.count > 0 && std::all_of(symbol.name.begin(), symbol.name.end(), isNameByte))
        add(symbol.name);
    });
  }

  void addCommands() {
    shell_.symbols.forEach([&](const Symbol& symbol) {
      if (symbol.function)
        add(symbol.name);
    });
    for (const builtins::Entry& builtin : builtins::all())
      add(builtin.first);
    addFilesInPath("");
    std::erase_if(names, [](const std::string& name) { return name.ends_with('/'); });
  }

  /// Looks for a command's directory as the shell would.
  void addFilesInPath(std::string_view directory) {
    for (const std::string& candidate : shell_.searchPath.candidates(directory))
      addFiles(candidate, Role::Command);
  }

  /// `directory` is empty or ends in a slash.
  void addFiles(const std::string& directory, Role role) {
    std::vector<std::string> entries;
    shell_.space.list(directory.empty() ? "." : directory.c_str(), entries);
    if (prefix_ == "..")
      entries.emplace_back("..");
    for (const std::string& name : entries) {
      if (!name.starts_with(prefix_) || (prefix_.empty() && name.starts_with('.')))
        continue;
      std::string path = directory + name;
      struct stat status{};
      if (shell_.space.status(path.c_str(), status) == 0 && S_ISDIR(status.st_mode))
        add(name + '/');
      else if (role == Role::File ||
               (role == Role::Command && shell_.space.access(path.c_str(), X_OK) == 0))
        add(name);
    }
  }

  std::vector<std::string> names;

private:
  void add(std::string_view name) {
    if (name.starts_with(prefix_))
      names.emplace_back(name);
  }

  Shell& shell_;
  std::string_view prefix_;
};

std::vector<std::string> namesFor(Shell& shell, const LastWord& word, const std::string& directory,
                                  std::string_view prefix) {
  Choices choices(shell, prefix);
  if (word.role == Role::Variable)
    choices.addVariables();
  else if (word.role != Role::Command)
    choices.addFiles(directory, word.role);
  else if (directory.empty())
    choices.addCommands();
  else
    choices.addFilesInPath(directory);

  if (word.role == Role::Directory && !directory.starts_with('/'))
    for (const Word& parent : shell.symbols["cdpath"].value)
      if (parent.size() > 0 && choices.names.empty())
        choices.addFiles(std::string(textOf(parent)) + '/' + directory, word.role);

  return std::move(choices.names);
}

/// Whole characters only.
std::string_view commonStart(std::string_view a, std::string_view b) {
  std::size_t size = 0;
  while (size < a.size()) {
    std::string_view character = a.substr(size, firstCharacter(a.substr(size)).size);
    if (!b.substr(size).starts_with(character))
      break;
    size += character.size();
  }
  return a.substr(0, size);
}

/// Puts `whole` in the place of `word`, with the quotes that it needs. A space follows if it is
/// `finished`.
Completion respell(const LastWord& word, const std::string& whole, bool finished,
                   std::string_view command, std::string_view rest) {
  Completion completion{word.spelling.size()};
  std::string& text = completion.text;
  // What follows a variable must not run on into its name.
  if (!word.variable.empty() && isNameByte(whole[0]) &&
      !command.substr(0, command.size() - word.spelling.size()).ends_with('^'))
    text = "^";
  // An option such as `--colour=` needs no quotes. A file has them, as it may come to start a
  // command.
  auto isPlain = [](char c) { return c == '=' || (isWordByte(c) && !isWildcard(c)); };
  if (word.role == Role::Offered && !whole.starts_with('=') &&
      std::all_of(whole.begin(), whole.end(), isPlain))
    text += whole;
  else
    appendQuoted(text, whole);

  if (word.hasOpenQuote && std::count(rest.begin(), rest.end(), '\'') % 2 == 1) {
    // The quote is closed further on, so the word can end here only if that is next.
    finished &= rest.starts_with('\'') && !rest.starts_with("''");
    completion.replacedAfter = finished ? 1 + rest.starts_with("' ") : 0;
  }
  if (finished)
    text += ' ';
  else if (word.hasOpenQuote && text.ends_with('\''))
    text.pop_back();
  else if (word.hasOpenQuote)
    text = '\'' + whole;
  return completion;
}

/// Adds to `word` what all of `names` have after `prefix`. Nothing if there are none.
std::optional<Completion> extend(const LastWord& word, std::string_view prefix,
                                 std::vector<std::string> names, std::string_view command,
                                 std::string_view rest) {
  if (names.empty())
    return std::nullopt;
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());

  std::string_view common = commonStart(names.front(), names.back());
  std::string_view added = common.substr(std::min(prefix.size(), common.size()));
  if (added.empty() && names.size() > 1)
    return Completion{.choices = std::move(names)};
  std::string whole = word.text + std::string(added);
  if (word.role == Role::Variable)
    return Completion{word.spelling.size(), whole};
  const bool goesOn =
      common.ends_with('/') || (word.role == Role::Offered && common.ends_with('='));
  return respell(word, whole, names.size() == 1 && !goesOn, command, rest);
}

std::optional<Completion> completeName(Shell& shell, const LastWord& word, std::string_view command,
                                       std::string_view rest) {
  std::string path = word.text;
  if (const Symbol* variable = word.variable.empty() ? nullptr : shell.symbols.find(word.variable))
    path.insert(0, firstOf(variable->value));
  std::string_view prefix = baseName(path);
  return extend(word, prefix,
                namesFor(shell, word, path.substr(0, path.size() - prefix.size()), prefix), command,
                rest);
}

/// Chooses among the words that a completion function has offered.
std::optional<Completion> completeOffered(LastWord word, std::vector<std::string> offered,
                                          std::string_view command, std::string_view rest) {
  word.role = Role::Offered;
  const std::string& prefix = word.command.back();
  std::erase_if(offered, [&](const std::string& name) { return !name.starts_with(prefix); });
  return extend(word, prefix, std::move(offered), command, rest);
}

} // namespace

Completion completeWord(Shell& shell, std::string_view command, std::string_view rest) {
  const LastWord word = lastWordOf(command, [&](std::string_view name) {
    const Symbol* variable = shell.symbols.find(name);
    return variable ? joinText(variable->value) : "";
  });
  if (word.role == Role::Comment)
    return {};
  Offer offer = word.command.empty() ? Offer{} : runCompletionFunction(shell, word.command);
  if (offer.wasKilled)
    return {};

  std::optional<Completion> found;
  if (!offer.words.empty())
    found = completeOffered(word, std::move(offer.words), command, rest);
  if (!found)
    found = completeName(shell, word, command, rest);
  for (LastWord::Split split : word.splits)
    if (!found)
      found = completeName(shell, word.after(split), command, rest);
  Completion completion = std::move(found).value_or(Completion{});
  completion.complaints = std::move(offer.complaints);
  return completion;
}

} // namespace rc
