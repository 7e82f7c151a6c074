// The scripts that the operands of `rcc check` and `rcc fmt` stand for.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace rc::driver {

/// Calls `action` with the path and the saved bytes of each script, which returns an exit code.
/// A folder stands for the `.rc` files and the files with an rc `#!` line below it, in order of
/// name. What cannot be read is reported and skipped. Returns the worst exit code.
int forEachScript(const std::vector<std::string>& operands,
                  const std::function<int(const std::string& path, std::string saved)>& action);

/// The scripts in a folder and up to so many levels below it. Nobody asked for these, so nothing is
/// reported, and the search of a huge folder is cut short. `folder` may be empty.
std::vector<std::string> scriptsNear(const std::string& folder, int levels);

} // namespace rc::driver
