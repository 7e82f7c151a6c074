#include "runtime/awk/run/operands.h"

#include "runtime/awk/run/machine.h"
#include "runtime/awk/syntax/escapes.h"
#include "runtime/awk/syntax/scanner.h"

#include <cerrno>

namespace rc::awk {

bool isAssignment(std::string_view argument) {
  const std::size_t equals = argument.find('=');
  return equals != argument.npos && isName(argument.substr(0, equals));
}

void assignFromArgument(Machine& machine, std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string_view name = assignment.substr(0, equals);
  Remarks remarks;
  const std::string text = unescape(assignment.substr(equals + 1), machine.dialect, 0, remarks);
  machine.doubtIf(remarks.isDoubtful || !remarks.warnings.empty() || name == "NF" ||
                  isReserved(name, machine.dialect));
  machine.noteText(text);
  for (const Program::Name& global : machine.program.names) {
    if (global.name != name)
      continue;
    if (!global.isScalar)
      machine.fail("can't assign to " + global.name + ", which is an array or a function");
    store(machine.registers[global.place], machine.heap.make(text, Value::Tag::Input));
  }
}

std::optional<std::string_view> Operands::next() {
  while (current_ || openNext()) {
    if (machine_.dialect.separatorFollowsReading)
      machine_.record.noteSeparator();
    if (const auto record = current_->next()) {
      for (const Special counter : {NR, FNR})
        store(machine_[counter], Value(machine_.numberOf(machine_[counter]) + 1));
      return record;
    }
    const long error = current_->error();
    // Only mawk stops at a directory, but gawk warns.
    machine_.doubtIf(error != 0);
    if (error != 0 && (error != -EISDIR || machine_.dialect.isMawk()))
      machine_.fail("can't read " + std::string(*Text(machine_, machine_[FILENAME])) + ": " +
                    std::strerror(static_cast<int>(-error)));
    skipFile();
  }
  return std::nullopt;
}

void Operands::skipFile() {
  current_ = nullptr;
  file_.reset();
}

bool Operands::openNext() {
  while (nextIndex_ < machine_.numberOf(machine_[ARGC]) && nextIndex_ < 1'000'000'000) {
    const Value* argument = machine_[ARGV].array().find(Value(nextIndex_++));
    machine_.tick();
    if (!argument)
      continue;
    const Held name(machine_.textOf(*argument));
    if (isAssignment(name->text())) {
      assignFromArgument(machine_, name->text());
    } else if (!name->text().empty()) {
      store(machine_[FILENAME], retain(*name));
      return open(name->text());
    }
  }
  if (hasOpenedAny_)
    return false;
  if (!machine_.dialect.isPlan9())
    store(machine_[FILENAME], machine_.heap.make("-"));
  return open("-");
}

bool Operands::open(std::string_view name) {
  hasOpenedAny_ = true;
  store(machine_[FNR], Value(0));
  if (name == "-" || name == "/dev/stdin") {
    hasReadStandardInput_ = true;
    current_ = &machine_.files.standardInput();
    return true;
  }
  std::unique_ptr<Stream> stream;
  machine_.files.beforeReading();
  if (const int error =
          machine_.world.open(std::string(name).c_str(), World::Access::Read, stream)) {
    machine_.line = 0;
    machine_.fail("can't open " + std::string(name) + ": " + std::strerror(-error));
  }
  current_ = &file_.emplace(machine_, std::move(stream));
  return true;
}

} // namespace rc::awk
