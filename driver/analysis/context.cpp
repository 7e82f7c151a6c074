#include "driver/analysis/context.h"

#include "driver/analysis/sourced.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

namespace rc::driver {

using namespace ast;

std::string_view Context::callee(const Command& command) const {
  const auto* call = command.as<Simple>();
  const auto* name = call ? call->words.front()->as<Literal>() : nullptr;
  return name && !defines(name->text) ? name->text : "";
}

void Context::eachCall(std::string_view names,
                       llvm::function_ref<void(const Simple&)> action) const {
  for (llvm::StringRef name : llvm::split(names, ' '))
    if (!defines(name))
      for (const Mention& call : function(name).uses)
        action(*call.node->as<Simple>());
}

bool Context::allValues(std::string_view name, llvm::function_ref<bool(const Word&)> test) const {
  // Keeps the checks of a generated script linear.
  constexpr std::size_t maxValues = 32;
  const std::vector<Mention>& settings = variable(name).definitions;
  return !settings.empty() && settings.size() <= maxValues && !runsUnseenCode() &&
         !program_.imports(Space::Variable, name) &&
         llvm::all_of(settings, [&](const Mention& setting) {
           if (!setting.node->is<For>())
             return test(*setting.value);
           return setting.value && llvm::all_of(itemsOf(setting.value), [&](const Word* item) {
                    return knownText(*item) && test(*item);
                  });
         });
}

bool Context::tests(std::string_view name) const {
  auto [entry, isNew] = tested_.try_emplace(name);
  if (isNew)
    entry->second = llvm::any_of(variable(name).uses, [&](const Mention& use) {
      const Node* parent = nodes().parentOf(*use.node);
      if (parent && parent->is<List>())
        parent = nodes().parentOf(*parent);
      return isCount(*use.node->as<Variable>()) ||
             (parent && (parent->is<Match>() || parent->is<Switch>()));
    });
  return entry->second;
}

bool Context::holdsStatus(const Word& word) const {
  auto isStatus = [](const Word& each) { return variableName(each) == "status" && !isCount(each); };
  // A script that sets the status itself may well set it to 0.
  return !isCount(word) && !sets("status") &&
         (isStatus(word) || allValues(variableName(word), isStatus));
}

bool Context::isInstalled(std::string_view name) const {
  return !name.empty() && (llvm::sys::fs::can_execute(folderOf(script().name).append(name)) ||
                           llvm::sys::findProgramByName(name));
}

bool Context::mayBeCommand(std::string_view name) const {
  return defines(name) || isKnownProgram(name) || isInstalled(name) ||
         program_.inherits(Space::Function, name);
}

bool Context::mayExitOnFailure() const {
  bool found = script().interpreterFlags().find('e') != std::string::npos;
  eachCall("flag", [&](const Simple& call) {
    found |= call.words.size() > 2 && knownText(*call.words[1]).value_or("e") == "e";
  });
  return found;
}

Finding& Context::warn(Warning warning, Range range, std::string message) {
  findings_.push_back({warning, range, std::move(message)});
  return findings_.back();
}

} // namespace rc::driver
