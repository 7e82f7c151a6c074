#include "runtime/eval/plan9_system.h"

#include "runtime/eval/bind.h"
#include "runtime/eval/functions.h"
#include "runtime/process/plan9/dev_folder.h"
#include "runtime/process/plan9/env_folder.h"
#include "runtime/process/plan9/missing_services.h"
#include "runtime/process/plan9/plan9.h"
#include "runtime/process/shell.h"

namespace rc {
namespace {

#ifdef __aarch64__
constexpr std::string_view processor = "arm64";
#else
constexpr std::string_view processor = "amd64";
#endif

/// The function in a file that reads `fn name {body}`, or null.
std::shared_ptr<Function> functionIn(const EnvFolder::Text& text) {
  const Size body = text ? text->find('{') : std::string::npos;
  if (body == std::string::npos)
    return nullptr;
  auto function = std::make_shared<Function>();
  function->printed = text->substr(body, text->rfind('}') + 1 - body);
  function->text = function->printed;
  return function;
}

class Plan9System final : public Plan9 {
public:
  Plan9System(Shell& shell, OwnProcess process)
      : shell_(shell), env_(shell, process), devFolder_(shell), missing_(shell) {
    NameSpace& space = shell.space;
    space.binds.separate(process);
    space.alias("/fd", "/dev/fd");
    space.attach(EnvFolder::place, env_);
    for (std::string_view place : DevFolder::places)
      space.attach(place, devFolder_);
    for (std::string_view place : MissingServices::places)
      space.attach(place, missing_);
  }

private:
  void setDefaults() override {
    auto setDefault = [&](std::string_view name, auto value) {
      if (Symbol& variable = shell_.symbols[name]; variable.value.count == 0)
        shell_.variables.assign(variable, List(value()));
    };
    setDefault("user", [&] { return devFolder_.user(); });
    setDefault("sysname", [&] { return devFolder_.sysname(); });
    setDefault("cputype", [] { return processor; });
    setDefault("objtype", [&] { return firstOf(shell_.symbols["cputype"].value); });
  }

  std::optional<Ending> runCommand(std::string_view name, const Value& arguments) override {
    return runNameSpaceCommand(shell_, name, arguments);
  }

  bool isWriting() const override { return env_.isBeingWritten(); }
  void catchUp() override { env_.catchUp(); }
  void afterProgram() override { env_.takeBack(); }
  void separateEnvironment(bool empties, OwnProcess process) override {
    env_.separate(empties, process);
  }

  char* const* environmentOfProgram() override {
    // A file too big for Linux to pass on is scratch, and worth no warning.
    constexpr Size largest = 64 * 1024;
    const Size depth = shell_.variables.depth();
    for (const auto& [name, text] : env_.changes())
      if (!name.starts_with(EnvFolder::functionPrefix))
        shell_.variables.bind(shell_.symbols[name],
                              text && text->size() <= largest ? EnvFolder::wordsIn(text) : List());
    char* const* block = shell_.environment.block();
    shell_.variables.unbindTo(depth);
    return block;
  }

  void startAfresh(OwnProcess process) override {
    env_.leaveDraftsToParent();
    shell_.startAfresh(process);
    for (const auto& [name, text] : env_.changes()) {
      if (name.starts_with(EnvFolder::functionPrefix))
        define(shell_, shell_.symbols[name.substr(EnvFolder::functionPrefix.size())],
               functionIn(text), process);
      else
        shell_.variables.assign(shell_.symbols[name], EnvFolder::wordsIn(text));
      env_.noteImported(name);
    }
  }

  Shell& shell_;
  EnvFolder env_;
  DevFolder devFolder_;
  MissingServices missing_;
};

} // namespace

void becomePlan9(Shell& shell) {
  shell.plan9 = std::make_shared<Plan9System>(shell, needProcess(shell));
}

} // namespace rc
