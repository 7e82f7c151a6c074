#pragma once

#include <string_view>

namespace rc::driver {

/// The functions that rc calls by itself, with a space between each two.
inline constexpr std::string_view signalHandlers =
    "sigalrm sigexit sigfpe sighup sigint sigkill sigquit sigterm";

} // namespace rc::driver
