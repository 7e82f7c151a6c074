// What a tool may ask of the system, files aside. Failures are negated `errno` values.
#pragma once

#include <sys/types.h>
#include <sys/utsname.h>

#include <ctime>
#include <span>

namespace rc::tools {

class Machine {
public:
  /// The time since the epoch.
  virtual timespec now() = 0;
  /// Like a read, it may throw or fork. Pending output stays pending.
  virtual int sleep(timespec duration) = 0;

  virtual int describe(utsname& names) = 0;
  virtual int fillRandomly(std::span<unsigned char> bytes) = 0;
  /// The effective ids.
  virtual uid_t user() = 0;
  virtual gid_t group() = 0;

protected:
  ~Machine() = default;
};

} // namespace rc::tools
