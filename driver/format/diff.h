// What formatting changed, for people and for patch(1).
#pragma once

#include <string>
#include <string_view>

namespace rc::driver {

/// A unified diff, which is empty for equal texts. It is right for any two texts, and short for a
/// script and its formatted form.
std::string diff(std::string_view name, std::string_view before, std::string_view after);

} // namespace rc::driver
