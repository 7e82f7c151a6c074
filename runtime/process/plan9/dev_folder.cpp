#include "runtime/process/plan9/dev_folder.h"

#include "runtime/process/redirect.h"
#include "runtime/process/shell.h"

#include <fcntl.h>
#include <sys/utsname.h>

#include <ctime>

namespace rc {
namespace {

constexpr std::string_view terminal = "/dev/cons";

/// The kernel sets a number to the right of its field, and ends it with a blank.
std::string field(std::string_view digits, std::size_t width) {
  return std::string(width - std::min(width, digits.size()), ' ').append(digits) += ' ';
}

std::string_view takeUntil(std::string_view& text, char end) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

} // namespace

std::string DevFolder::user() const {
  std::string number = std::to_string(shell_.host.call(&rc_host::geteuid));
  // A static program cannot ask the C library.
  std::string users;
  if (ChannelPtr file; openChannel(shell_, "/etc/passwd", O_RDONLY, file) == 0)
    readAll(shell_, *file, users);
  for (std::string_view rest = users; !rest.empty();) {
    std::string_view line = takeUntil(rest, '\n');
    const std::string_view name = takeUntil(line, ':');
    takeUntil(line, ':');
    if (takeUntil(line, ':') == number)
      return std::string(name);
  }
  return number;
}

std::string DevFolder::sysname() const {
  utsname names{};
  shell_.host.retry(&rc_host::uname, &names);
  return names.nodename;
}

std::optional<std::string> DevFolder::textOf(std::string_view path) const {
  if (path == "/dev/user")
    return user();
  if (path == "/dev/sysname")
    return sysname();
  if (path == "/dev/pid")
    return field(firstOf(shell_.symbols["pid"].value), 11);
  if (path != "/dev/time")
    return std::nullopt;
  // Seconds, nanoseconds, the ticks of a clock, and its frequency.
  constexpr long long second = 1'000'000'000;
  timespec now{};
  shell_.host.retry(&rc_host::clock_gettime, CLOCK_REALTIME, &now);
  const std::string nanoseconds = field(std::to_string(now.tv_sec * second + now.tv_nsec), 21);
  return field(std::to_string(now.tv_sec), 11) + nanoseconds + nanoseconds +
         field(std::to_string(second), 21);
}

int DevFolder::status(std::string_view path, struct stat& status) {
  const std::optional text = textOf(path);
  if (!text && path != terminal)
    return -ENOTDIR;
  status = text ? describeServed(path, S_IFREG | 0444, text->size())
                : describeServed(path, S_IFCHR | 0666, 0);
  return 0;
}

/// With no terminal, as under cron, the console is what the shell started with.
int DevFolder::openTerminal(int flags, ChannelPtr& channel) {
  if (openChannel(shell_, "/dev/tty", flags & O_ACCMODE, channel) != 0)
    channel = shell_.descriptors.inherited((flags & O_ACCMODE) == O_RDONLY ? 0 : 2);
  return channel ? 0 : -ENXIO;
}

int DevFolder::open(std::string_view path, int flags, ChannelPtr& channel) {
  if (path == terminal)
    return openTerminal(flags, channel);
  const std::optional text = textOf(path);
  if (!text || (flags & O_ACCMODE) != O_RDONLY)
    return text ? -EACCES : -ENOTDIR;
  channel = channelOfFile(*text, describeServed(path, S_IFREG | 0444, text->size()));
  return 0;
}

int DevFolder::lend(std::string_view path, ChannelPtr& channel) {
  if (open(path, path == terminal ? O_RDWR : O_RDONLY, channel) != 0 ||
      channel->kind == Channel::Kind::Real)
    return 0;
  return shell_.descriptors.realise(*channel);
}

} // namespace rc
