// `rcc check --fix`
#pragma once

#include "driver/analysis/workspace.h"
#include "driver/check/report.h"

namespace rc::driver {

/// The `saved` bytes of the workspace's script `name`, with every certain replacement made. The
/// workspace then holds the result.
std::string fix(Workspace& workspace, const std::string& name, std::string saved,
                WarningSet enabled);

} // namespace rc::driver
