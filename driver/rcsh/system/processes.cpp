#include "driver/rcsh/system/processes.h"

#include "driver/rcsh/system/deadline.h"

#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

namespace rc {
namespace {

std::string startOf(const std::string& path) {
  int fd = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (fd < 0)
    return {};
  std::string text(1024, '\0');
  text.resize(std::max<ssize_t>(read(fd, text.data(), text.size()), 0));
  close(fd);
  return text;
}

/// See /proc/pid/stat in proc(5). The command's name, in brackets, may hold anything.
std::optional<Process> describe(int pid) {
  const std::string text = startOf("/proc/" + std::to_string(pid) + "/stat");
  const std::size_t nameEnd = text.rfind(") ");
  if (nameEnd == std::string::npos || nameEnd + 3 > text.size())
    return std::nullopt;
  constexpr int firstNumber = 4;
  constexpr int startTime = 22;
  long long fields[startTime + 1] = {};
  char* rest = const_cast<char*>(text.data()) + nameEnd + 3;
  for (int field = firstNumber; field <= startTime; ++field)
    fields[field] = std::strtoll(rest, &rest, 10);
  return Process{.pid = pid,
                 .state = text[nameEnd + 2],
                 .parent = static_cast<int>(fields[4]),
                 .group = static_cast<int>(fields[5]),
                 .session = static_cast<int>(fields[6]),
                 .start = static_cast<std::uint64_t>(fields[startTime])};
}

/// Parents come first, where only they are heads.
std::vector<Process> familiesOf(const Heads& heads) {
  std::vector<Process> members;
  std::multimap<int, Process> othersByParent;
  DIR* folder = opendir("/proc");
  if (!folder)
    return {};
  for (const int self = getpid(); const dirent* entry = readdir(folder);) {
    const int pid = std::atoi(entry->d_name);
    const std::optional process = pid > 0 && pid != self ? describe(pid) : std::nullopt;
    if (process && heads(*process))
      members.push_back(*process);
    else if (process)
      othersByParent.emplace(process->parent, *process);
  }
  closedir(folder);
  for (std::size_t next = 0; next < members.size(); ++next)
    for (auto [child, end] = othersByParent.equal_range(members[next].pid); child != end; ++child)
      members.push_back(child->second);
  return members;
}

} // namespace

Moment Moment::now() {
  Moment moment;
  timespec time{};
  clock_gettime(CLOCK_BOOTTIME, &time);
  const long ticksPerSecond = sysconf(_SC_CLK_TCK);
  moment.tick_ = time.tv_sec * ticksPerSecond + time.tv_nsec / (1'000'000'000 / ticksPerSecond);
  const std::string load = startOf("/proc/loadavg");
  moment.lastPid_ = std::atoi(load.c_str() + (load.rfind(' ') + 1));
  return moment;
}

bool Moment::precedes(const Process& process) const {
  // Many processes start within one tick.
  return process.start == tick_ ? process.pid > lastPid_ : process.start > tick_;
}

std::vector<int> membersOf(const Heads& heads) {
  std::vector<int> pids;
  for (const Process& process : familiesOf(heads))
    if (process.state != 'Z')
      pids.push_back(process.pid);
  return pids;
}

Frozen::Frozen(const Heads& heads) {
  std::set<int> known;
  auto isHead = [&](const Process& process) {
    return known.contains(process.pid) || heads(process);
  };
  // Another user's process cannot be stopped, and may fork for ever.
  for (bool hasStopped = true; std::exchange(hasStopped, false);)
    for (const Process& process : familiesOf(isHead))
      if (known.insert(process.pid).second) {
        pids_.push_back(process.pid);
        // One that has just ended may have left a child that this round did not see.
        hasStopped |= ::kill(process.pid, SIGSTOP) == 0 || errno != EPERM;
      }
}

Frozen::~Frozen() {
  // A parent with job control must not find its child stopped.
  for (; !pids_.empty(); pids_.pop_back())
    ::kill(pids_.back(), SIGCONT);
}

int Frozen::kill() {
  int survivors = 0;
  for (int pid : std::exchange(pids_, {}))
    survivors += ::kill(pid, SIGKILL) < 0 && errno == EPERM;
  return survivors;
}

void hangUpOn(const Heads& heads) {
  // Those whose parents die of the signal are nobody's descendants afterwards.
  std::set<std::pair<int, std::uint64_t>> told;
  for (const Process& process : familiesOf(heads)) {
    told.emplace(process.pid, process.start);
    kill(process.pid, SIGHUP);
    kill(process.pid, SIGCONT);
  }
  auto wasTold = [&](const Process& process) {
    return told.contains({process.pid, process.start});
  };
  if (!Deadline(3000).await([&] { return membersOf(wasTold).empty(); }))
    Frozen(wasTold).kill();
}

void withstandKeys() {
  for (int number : {SIGINT, SIGQUIT})
    signal(number, [](int) {});
}

void resetSignals() {
  for (int number = 1; number < NSIG; ++number)
    signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

} // namespace rc
