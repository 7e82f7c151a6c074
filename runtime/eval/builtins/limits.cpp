// ulimit [-SHacdflmnstuv [limit]] and umask [mode]
#include "runtime/eval/builtins/builtin.h"
#include "runtime/process/shell.h"

#include <sys/resource.h>

#include <cstdlib>

namespace rc::builtins {
namespace {

constexpr std::pair<char, int> resources[] = {
    {'c', RLIMIT_CORE},  {'d', RLIMIT_DATA},   {'f', RLIMIT_FSIZE}, {'l', RLIMIT_MEMLOCK},
    {'m', RLIMIT_RSS},   {'n', RLIMIT_NOFILE}, {'s', RLIMIT_STACK}, {'t', RLIMIT_CPU},
    {'u', RLIMIT_NPROC}, {'v', RLIMIT_AS},
};

std::optional<uint64_t> parseNumber(const Word& word, int base) {
  char* end = nullptr;
  long number = std::strtol(word.data(), &end, base);
  return *end == '\0' && number >= 0 ? std::optional<uint64_t>(number) : std::nullopt;
}

/// Only `-S` or `-H`, or neither or both.
struct Sides {
  bool soft;
  bool hard;
};

int setLimit(Shell& shell, int resource, Sides sides, std::optional<uint64_t> wanted) {
  uint64_t limits[2] = {};
  if (int failure = shell.host.retry(&rc_host::getrlimit, resource, limits))
    return failure;
  uint64_t limit = wanted.value_or(limits[1]);
  if (sides.soft || !sides.hard)
    limits[0] = limit;
  if (sides.hard || !sides.soft)
    limits[1] = limit;
  if (resource == RLIMIT_STACK)
    shell.stack.distrust();
  return shell.host.retry(&rc_host::setrlimit, resource, limits);
}

} // namespace

void ulimit(Shell& shell, List&& arguments, long) {
  shell.setStatus("");
  std::string letters;
  for (; firstOf(arguments).starts_with('-'); dropFront(arguments, 1))
    letters += firstOf(arguments).substr(1);
  auto has = [&](char letter) { return letters.find(letter) != std::string::npos; };

  // Nothing stands for the hard limit.
  std::optional<uint64_t> wanted =
      firstOf(arguments) == "unlimited" ? RLIM_INFINITY : parseNumber(*arguments.begin(), 0);
  if (arguments.count > 1 || letters.find_first_not_of("SHacdflmnstuv") != std::string::npos ||
      (!wanted && firstOf(arguments) != "hard"))
    return reportFailure(shell, "usage: ulimit [-SHacdflmnstuv [limit]]\n");

  bool sets = arguments.count == 1 && !has('a');
  if (sets)
    needProcess(shell);
  for (auto [letter, resource] : resources) {
    if (!has(letter) && !has('a'))
      continue;
    uint64_t limits[2] = {};
    if (int failure = sets ? setLimit(shell, resource, {has('S'), has('H')}, wanted)
                           : shell.host.retry(&rc_host::getrlimit, resource, limits)) {
      reportFailure(shell, (sets ? "setrlimit: " : "getrlimit: ") + errorText(failure) + "\n");
    } else if (!sets) {
      uint64_t limit = limits[has('H')];
      std::string text = limit == RLIM_INFINITY ? "unlimited" : std::to_string(limit);
      if (!print(shell, "ulimit", std::string("ulimit -") + letter + " " + text + "\n"))
        return;
    }
  }
}

void umask(Shell& shell, List&& arguments, long) {
  shell.setStatus("");
  std::optional<uint64_t> wanted = parseNumber(*arguments.begin(), 8);
  if (arguments.count > 1 || !wanted)
    return reportFailure(shell, "usage: umask [mode]\n");
  if (arguments.count == 1) {
    needProcess(shell);
    unsigned old = shell.host.call(&rc_host::umask, *wanted & 0777);
    shell.lineage.startingMask = shell.lineage.startingMask.value_or(old);
    return;
  }
  mode_t mask = shell.host.creationMask();
  std::string digits = {char('0' + (mask >> 6)), char('0' + (mask >> 3 & 7)),
                        char('0' + (mask & 7))};
  print(shell, "umask", "umask " + digits + "\n");
}

} // namespace rc::builtins
