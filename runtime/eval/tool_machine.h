// The shell's side of tools/support/machine.h.
#pragma once

#include "runtime/tools/support/machine.h"

namespace rc {

struct Shell;

class ToolMachine final : public tools::Machine {
public:
  explicit ToolMachine(Shell& shell) : shell_(shell) {}

private:
  timespec now() override;
  int sleep(timespec duration) override;
  int describe(utsname& names) override;
  int fillRandomly(std::span<unsigned char> bytes) override;
  uid_t user() override;
  gid_t group() override;

  Shell& shell_;
};

} // namespace rc
