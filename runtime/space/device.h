#pragma once

#include "runtime/host/descriptors.h"

namespace rc {

/// Files that the shell itself serves. Names are absolute, and failures are negated errno values.
class Device {
public:
  virtual ~Device() = default;

  /// A name that it declines is left to the disk.
  virtual bool serves(std::string_view /*name*/) const { return true; }
  virtual int status(std::string_view name, struct stat& status) = 0;
  virtual int open(std::string_view name, int flags, ChannelPtr& channel) = 0;
  virtual int list(std::string_view /*name*/, std::vector<std::string>& /*names*/) {
    return -ENOTDIR;
  }
  virtual int remove(std::string_view /*name*/) { return -EPERM; }
  /// Opens the file for a real program, which may mean to read it, write it or make it. With no
  /// channel, the program gets the name as it is.
  virtual int lend(std::string_view name, ChannelPtr& channel) = 0;
};

/// The status of a file that is not on a disk. Its time is the epoch, since a build must not depend
/// on when its files were saved.
struct stat describeServed(std::string_view name, mode_t mode, std::size_t size);

} // namespace rc
