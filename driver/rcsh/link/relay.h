// The far end of a link: it stands between the near end on one side, and a shell and its terminal
// on the other.
#pragma once

#include "driver/rcsh/link/wire.h"
#include "driver/rcsh/system/pseudo_terminal.h"

namespace rc {

/// Lasts until the shell ends or the near end goes, and then hangs the terminal up. Throws
/// `Trouble` on a bad message.
void relay(Wire& near, int shellPid, int shellSocket, PseudoTerminal terminal, bool hasTypist);

} // namespace rc
