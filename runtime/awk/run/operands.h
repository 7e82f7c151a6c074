// The main input: the files that ARGV names, with the assignments between them.
#pragma once

#include "runtime/awk/run/reader.h"

namespace rc::awk {

/// Whether an argument has the form `name=value`.
bool isAssignment(std::string_view argument);
void assignFromArgument(Machine& machine, std::string_view assignment);

class Operands {
public:
  explicit Operands(Machine& machine) : machine_(machine) {}

  /// The next record, as from a `Reader`. It has been counted in NR and FNR.
  std::optional<std::string_view> next();
  void skipFile();
  bool hasReadStandardInput() const { return hasReadStandardInput_; }

private:
  bool openNext();
  bool open(std::string_view name);

  Machine& machine_;
  Reader* current_ = nullptr;
  std::optional<Reader> file_;
  /// In ARGV.
  int nextIndex_ = 1;
  bool hasOpenedAny_ = false;
  bool hasReadStandardInput_ = false;
};

} // namespace rc::awk
