#include "runtime/awk/run.h"

#include "runtime/awk/run/evaluator.h"
#include "runtime/awk/run/machine.h"
#include "runtime/awk/run/operations.h"

namespace rc::awk {
namespace {

Value inputOf(Machine& machine, std::string_view text) {
  machine.noteText(text);
  return machine.heap.make(text, Value::Tag::Input);
}

void applySettings(Machine& machine, const Settings& settings) {
  Array& arguments = machine[ARGV].array();
  arguments[Value(0)] = inputOf(machine, settings.name);
  for (double index = 0; const std::string_view operand : settings.operands)
    arguments[Value(++index)] = inputOf(machine, operand);
  machine[ARGC] = Value(static_cast<double>(arguments.size()));

  if (machine.program.habits.usesEnvironment)
    for (const std::string_view entry : machine.world.environment()) {
      const std::size_t equals = entry.find('=');
      const Held name(inputOf(machine, entry.substr(0, equals)));
      const Held value(inputOf(machine, entry.substr(equals + 1)));
      rc_awk_setElement(machine, machine[ENVIRON], *name, *value);
    }
  for (const std::string& assignment : settings.assignments)
    assignFromArgument(machine, assignment);
}

void runStage(Machine& machine, Stage stage) {
  const std::size_t globalArrays = machine.arraysInUse;
  for (;;) {
    try {
      return evaluate(machine, stage);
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

} // namespace

int run(const Program& program, const Settings& settings, World& world) {
  Machine machine(program, world, settings.locale);
  try {
    applySettings(machine, settings);
    runStage(machine, beginStage);
    if (program.habits.readsRecords && !machine.isExiting)
      runStage(machine, rulesStage);
    machine.isExiting = false;
    runStage(machine, endStage);
  } catch (Error& error) {
    if (error.line == 0)
      error.line = machine.line;
    machine.doubtIf(error.kind != Error::Kind::Exhaustion);
    machine.files.finish();
    throw;
  }
  machine.files.finish();
  return machine.exitCode;
}

} // namespace rc::awk
