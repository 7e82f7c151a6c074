// The way out of a command that outlives Ctrl-C: at the third, the shell offers to kill it. A
// SIGINT that comes by sigqueue, as the relay sends it, kills the command with no question.
#pragma once

#include <csignal>

namespace rc {

struct Shell;

namespace stuck_command {

/// Must come after the shell starts.
void watch(Shell& shell);
void stopWatching();
/// What starts from now on belongs to a new command.
void startAfresh();
/// Until then there is no command.
void rest();

/// The same action, which for Ctrl-C and Ctrl-\ also counts them.
struct sigaction countingKeys(int signal, struct sigaction action);
/// A signal ends any wait, so the offer is made before the next.
void beforeWaiting();
void beforeWaitingFor(int child);

} // namespace stuck_command
} // namespace rc
