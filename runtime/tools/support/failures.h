// What a program does when its standard input or output fails. The shell does the same for a tool,
// which need not know.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace rc::tools {

/// The defaults are those of most of the coreutils.
struct Failures {
  enum class Closing : std::uint8_t {
    /// It leaves its output for the kernel to close, and never hears of an error then.
    Never,
    Checked,
    /// And it fails if that was closed from the start, even with nothing to write.
    Required,
  };

  enum class BrokenPipe : std::uint8_t {
    Fails,
    /// It is no failure, if the signal does not end the program.
    Forgiven,
    /// The program catches the signals of a write, and succeeds if it was this one.
    Caught,
    /// The program dies of the signal, even if it was started with that ignored.
    Fatal,
  };

  /// The exit code after a failed write. With none, the code is what it would have been.
  std::optional<std::uint8_t> output = 1;
  /// The exit code after a failed read, if the tool's own is not it.
  std::optional<std::uint8_t> input = std::nullopt;
  Closing closing = Closing::Checked;
  /// Whether it reads on, and writes its files, after a failed write.
  bool goesOn = false;
  BrokenPipe brokenPipe = BrokenPipe::Fails;
  /// An output that fits in `buffer` is written on the way out, and a failure then gives
  /// `lastOutput` in place of `output`.
  std::uint16_t buffer = 0;
  std::optional<std::uint8_t> lastOutput = std::nullopt;
  /// That last write is not even a failure, if the descriptor is open only for reading.
  bool overlooksReadOnly = false;
  /// What it says between its name and the reason, if it says anything.
  std::string_view writeError = "write error";
  std::string_view closeError = "write error";
};

/// Those of most of Plan 9's programs, which do not look at what a write returns.
inline constexpr Failures heedless = {
    .output = std::nullopt, .closing = Failures::Closing::Never, .goesOn = true, .writeError = ""};

} // namespace rc::tools
