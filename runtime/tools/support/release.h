// Which program a file really is, and of what version.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

namespace rc::tools {

/// Such as {9, 1}. mawk's is its date: {2020, 1, 20}.
struct Version {
  std::uint16_t first = 0;
  std::uint16_t second = 0;
  std::uint16_t third = 0;

  auto operator<=>(const Version&) const = default;
};

enum class Package : std::uint8_t { Coreutils, Diffutils, Findutils, Gawk, Grep, Mawk, Sed, Plan9 };

struct Release {
  Package package = Package::Coreutils;
  /// Plan 9's programs have none.
  Version version = {9, 1};

  /// Whether this is that version of its package or a later one, as in `since(9, 5)`.
  bool since(std::uint16_t first, std::uint16_t second = 0, std::uint16_t third = 0) const {
    return version >= Version{first, second, third};
  }
};

/// The release that a standalone tool imitates in the GNU dialect.
Release usualRelease(std::string_view name);

/// The files of one folder of programs.
class ProgramFiles {
public:
  /// Makes `name` the file that `read` reads.
  virtual bool open(std::string_view name) = 0;
  /// False unless all of `size` bytes were read.
  virtual bool read(std::uint64_t offset, void* buffer, std::size_t size) = 0;

protected:
  ~ProgramFiles() = default;
};

/// The release of the program `name` that `file` holds, judged by the constants in it. Nothing for
/// a script, a multi-call program, some other program, or a version that no tool imitates.
std::optional<Release> recognise(ProgramFiles& folder, std::string_view file,
                                 std::string_view name);

} // namespace rc::tools
