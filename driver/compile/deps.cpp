#include "driver/compile/deps.h"

#include "driver/analysis/program.h"
#include "driver/analysis/services.h"
#include "driver/analysis/uses.h"
#include "runtime/eval/bind.h"
#include "runtime/tools/mode.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace rc::driver {
namespace {

/// The program's scripts, and those that it would read at run time as far as they can be found.
class Survey {
public:
  Survey(const Bundle& bundle, const Options& options)
      : finder_(options.lowering.tools, bundle.embeddedNames), workspace_(options.script),
        program_(workspace_, enrol(bundle, workspace_)), isPlan9_(options.lowering.isPlan9) {
    for (const Unit* unit : program_.units())
      finder_.learnFunctions(unit->script());
    for (const std::string& failure : workspace_.failures())
      llvm::errs() << "rcc: warning: " << failure << "\n";
  }

  std::string listing() const {
    // In the order of the enumerators.
    constexpr const char* kinds[] = {"source", "program"};
    constexpr const char* providers[] = {"embedded", "built-in", "external", "external",
                                         "computed"};
    std::string text;
    llvm::StringSet<> listed;
    for (const Unit* unit : program_.units())
      for (Use use : finder_.uses(unit->script())) {
        if (isPlan9_ && findNineFrontTool(use.name))
          use.provider = Use::Provider::BuiltIn;
        if (isInheritedFunction(*unit, use) || (isPlan9_ && isNameSpaceCommand(use.name)))
          continue;
        std::string what = std::string(kinds[static_cast<int>(use.kind)]) + '\t' +
                           providers[static_cast<int>(use.provider)] + '\t';
        std::string place = field(unit->script().name) + ':' + std::to_string(use.word->line);
        // One spelling may compute another name in each place.
        std::string key = use.provider == Use::Provider::Computed ? place : "";
        if (listed.insert(key.append(what).append(use.name)).second)
          text.append(what).append(field(use.name)).append("\t").append(place).append("\n");
      }
    return text + services();
  }

private:
  std::string services() const {
    std::string text;
    llvm::StringSet<> listed;
    for (const Unit* unit : program_.units())
      for (const ServiceUse& use : servicesOf(unit->script()))
        if ((isPlan9_ || !use.isAlsoLinux) && !program_.defines(Space::Function, use.name) &&
            listed.insert(use.name).second)
          text += std::string("service\t") + (isPlan9_ && use.isProvided ? "built-in" : "missing") +
                  '\t' + use.name + '\t' + field(unit->script().name) + ':' +
                  std::to_string(use.word->line) + '\n';
    return text;
  }

  static std::string field(std::string text) {
    std::replace_if(text.begin(), text.end(), llvm::isSpace, ' ');
    return text;
  }

  /// A script that another starts has that one's functions. One that is named like a real program
  /// is taken for the program, which is the safer mistake.
  bool isInheritedFunction(const Unit& unit, const Use& use) const {
    // What follows `builtin` or `exec` is no call of a function.
    const bool isCall = !unit.mentions(Space::Function, use.name).uses.empty();
    return isCall && !program_.defines(Space::Function, use.name) &&
           use.provider == Use::Provider::External && !isKnownProgram(use.name) &&
           program_.inherits(Space::Function, use.name);
  }

  UseFinder finder_;
  Workspace workspace_;
  Program program_;
  bool isPlan9_;
};

} // namespace

std::string listDependencies(const Bundle& bundle, const Options& options) {
  return Survey(bundle, options).listing();
}

} // namespace rc::driver
