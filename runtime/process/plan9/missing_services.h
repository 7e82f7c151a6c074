// /net, /proc and /srv. Linux has folders of those names too, whose files are not Plan 9's.
#pragma once

#include "runtime/space/device.h"

namespace rc {

struct Shell;

class MissingServices final : public Device {
public:
  static constexpr std::string_view places[] = {"/net", "/proc", "/srv"};

  explicit MissingServices(Shell& shell) : shell_(shell) {}

  bool serves(std::string_view path) const override;
  int status(std::string_view path, struct stat& status) override;
  int open(std::string_view path, int, ChannelPtr&) override { return refuse(path); }
  int list(std::string_view path, std::vector<std::string>&) override { return refuse(path); }
  int remove(std::string_view path) override { return refuse(path); }
  int lend(std::string_view path, ChannelPtr&) override { return refuse(path); }

private:
  int refuse(std::string_view path);

  Shell& shell_;
  /// A tool may ask about one file several times.
  std::string lastMessage_;
};

/// The end of a message about a service of Plan 9's kernel that is not provided.
std::string outOfScope(std::string_view service);

} // namespace rc
