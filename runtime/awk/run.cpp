#include "runtime/awk/run.h"

#include "runtime/awk/native.h"
#include "runtime/awk/run/machine.h"
#include "runtime/awk/run/operations.h"

#include <algorithm>

namespace rc::awk {
namespace {

/// The shell leaves a tool several times this much.
constexpr std::size_t nativeStack = 1 << 20;

Value inputOf(Machine& machine, std::string_view text) {
  machine.noteText(text);
  return machine.heap.make(text, Value::Tag::Input);
}

void importEnvironment(Machine& machine) {
  const auto import = [&](std::string_view name, std::string_view text) {
    const Held key(inputOf(machine, name));
    const Held value(inputOf(machine, text));
    rc_awk_setElement(machine, machine[ENVIRON], *key, *value);
  };
  if (machine.program.habits.usesWholeEnvironment) {
    for (const std::string_view entry : machine.world.environment())
      import(entry.substr(0, entry.find('=')), entry.substr(entry.find('=') + 1));
    return;
  }
  for (const std::string& name : machine.program.environmentNames)
    if (const std::optional text = machine.world.environment(name))
      import(name, *text);
}

void applySettings(Machine& machine, const Settings& settings) {
  Array& arguments = machine[ARGV].array();
  arguments[Value(0)] = inputOf(machine, settings.name);
  for (double index = 0; const std::string_view operand : settings.operands)
    arguments[Value(++index)] = inputOf(machine, operand);
  machine[ARGC] = Value(static_cast<double>(arguments.size()));

  importEnvironment(machine);
  for (const std::string& assignment : settings.assignments)
    assignFromArgument(machine, assignment);
}

/// The program's machine code, unless the command line puts text where that expects none.
const Native* nativeFor(const Program& program, const Settings& settings) {
  const auto spoils = [&](std::string_view argument) {
    const std::string_view name = argument.substr(0, argument.find('='));
    const auto global = std::ranges::find(program.names, name, &Program::Name::name);
    return isAssignment(argument) && global != program.names.end() &&
           !program.native->takesText[global->place];
  };
  return !program.native || std::ranges::any_of(settings.assignments, spoils) ||
                 std::ranges::any_of(settings.operands, spoils)
             ? nullptr
             : program.native;
}

void runStage(Machine& machine, Stage stage, const Native* native) {
  const std::size_t globalArrays = machine.arraysInUse;
  for (;;) {
    try {
      if (native)
        native->stages[stage](machine, machine, machine.registers);
      else
        rc_awk_evaluate(machine, stage, {});
      return;
    } catch (const Abandoned&) {
      while (!machine.walks.empty())
        rc_awk_endWalk(machine);
      rc_awk_dropArrays(machine, static_cast<int>(machine.arraysInUse - globalArrays));
      if (machine.isExiting)
        return;
      if (stage != rulesStage)
        machine.fail("next can't be used in BEGIN or END");
    }
  }
}

/// Writes all that can be. Each failure rules out one file, and only the first error is reported.
void salvageOutput(Machine& machine) {
  for (;;) {
    try {
      return machine.files.finish();
    } catch (const Error&) {
      continue;
    }
  }
}

} // namespace

int run(const Program& program, const Settings& settings, World& world) {
  Machine machine(program, world, settings.locale);
  const Native* native = nativeFor(program, settings);
  machine.stackLimit = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - nativeStack;
  try {
    applySettings(machine, settings);
    runStage(machine, beginStage, native);
    if (program.habits.readsRecords && !machine.isExiting)
      runStage(machine, rulesStage, native);
    machine.isExiting = false;
    runStage(machine, endStage, native);
    machine.files.finish();
  } catch (Error& error) {
    if (error.line == 0)
      error.line = machine.line;
    machine.doubtIf(error.kind != Error::Kind::Exhaustion);
    salvageOutput(machine);
    throw;
  }
  return machine.exitCode;
}

} // namespace rc::awk
