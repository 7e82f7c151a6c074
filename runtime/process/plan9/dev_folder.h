// The files of cons(3) that have a meaning on Linux.
#pragma once

#include "runtime/space/device.h"

namespace rc {

struct Shell;

class DevFolder final : public Device {
public:
  static constexpr std::string_view places[] = {"/dev/cons", "/dev/pid", "/dev/sysname",
                                                "/dev/time", "/dev/user"};

  explicit DevFolder(Shell& shell) : shell_(shell) {}

  int status(std::string_view path, struct stat& status) override;
  int open(std::string_view path, int flags, ChannelPtr& channel) override;
  int lend(std::string_view path, ChannelPtr& channel) override;

  std::string user() const;
  std::string sysname() const;

private:
  std::optional<std::string> textOf(std::string_view path) const;
  int openTerminal(int flags, ChannelPtr& channel);

  Shell& shell_;
};

} // namespace rc
