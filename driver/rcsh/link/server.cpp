#include "driver/rcsh/link/server.h"

#include "driver/rcsh/link/relay.h"
#include "driver/rcsh/system/processes.h"
#include "driver/rcsh/system/trouble.h"

#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cstdio>

namespace rc {
namespace {

/// Ends the process if the near end goes first.
template <class Take> void awaitFrom(Wire& near, Take take) {
  while (!take()) {
    std::vector<pollfd> sources = near.sources();
    poll(sources.data(), sources.size(), -1);
    if (near.exchange())
      continue;
    if (near.reader.isInsideMessage())
      throw Trouble{"the input ends inside a message"};
    _exit(0);
  }
}

protocol::Start shakeHands(Wire& near) {
  near.send(protocol::greeting());
  awaitFrom(near, [&] {
    std::string noise;
    const bool isGreeted = near.reader.takeGreeting(noise);
    if (!noise.empty())
      throw Trouble{"the input does not start with rcsh's greeting"};
    return isGreeted;
  });
  std::optional<protocol::Request> first;
  awaitFrom(near, [&] { return (first = near.reader.take<protocol::Request>()).has_value(); });
  if (!std::holds_alternative<protocol::Start>(*first))
    throw Trouble{"bad message: the first must be Start"};
  return std::get<protocol::Start>(*first);
}

void setUp(PseudoTerminal& terminal, const protocol::Start& start) {
  termios modes = terminal.modes();
  for (std::size_t i = 0; i < std::min(start.specialKeys.size(), std::size(protocol::specialKeys));
       ++i)
    modes.c_cc[protocol::specialKeys[i]] = start.specialKeys[i];
  modes.c_iflag |= IUTF8;
  if (!start.hasTerminal)
    modes.c_oflag &= ~OPOST;
  terminal.setModes(modes);
  terminal.resize(start.size.rows, start.size.columns);
}

Served startShellProcess() {
  if (isatty(STDIN_FILENO) || isatty(STDOUT_FILENO))
    throw Trouble{"this talks to another rcsh, not to a terminal; see rcsh --remote"};
  // A shell that was started through /proc/self/exe would be listed as "exe".
  prctl(PR_SET_NAME, "rcsh");
  resetSignals();
  signal(SIGPIPE, SIG_IGN);
  Wire near(STDIN_FILENO, STDOUT_FILENO);
  const protocol::Start start = shakeHands(near);

  PseudoTerminal terminal;
  setUp(terminal, start);
  int ends[2];
  orTrouble(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), "make a socket");
  PrivateFd relayEnd(ends[0]);
  PrivateFd shellEnd(ends[1]);
  // Daemons then stay in the family, where they can be found and killed.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const int shell = orTrouble(fork(), "start a shell");
  if (shell == 0) {
    resetSignals();
    const int fd = terminal.becomeControlling();
    for (int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      dup2(fd, standard);
    close(fd);
    return {std::move(shellEnd), start.terminalType};
  }
  shellEnd = {};
  relay(near, shell, relayEnd.get(), std::move(terminal), start.hasTerminal);
  _exit(0);
}

} // namespace

Served serve() {
  try {
    return startShellProcess();
  } catch (const Trouble& trouble) {
    std::fprintf(stderr, "rcsh --serve: %s\n", trouble.message.c_str());
    _exit(1);
  }
}

} // namespace rc
