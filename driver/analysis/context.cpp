#include "driver/analysis/context.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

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
