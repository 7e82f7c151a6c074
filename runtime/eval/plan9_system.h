#pragma once

namespace rc {

struct Shell;

/// Puts --system=plan9 into effect, before the first command.
void becomePlan9(Shell& shell);

} // namespace rc
