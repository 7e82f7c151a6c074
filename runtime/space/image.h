// A folder as the compiler packs it into a program, where it is searched as it lies.
//
//     count    32 bits
//     records  sorted by the last element of the path, and then by the path
//     text     the paths and the contents
//
// Both targets are little-endian, and nothing is aligned.
#pragma once

#include "runtime/space/paths.h"

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace rc {

/// A file or a folder.
struct EmbeddedFile {
  static constexpr std::uint32_t noScript = UINT32_MAX;

  /// Within the image. The top folder has the empty path.
  std::string_view path;
  std::string_view bytes;
  /// As `st_mode`.
  std::uint32_t mode = 0;
  /// Its compiled code, as an index into the program's scripts.
  std::uint32_t script = noScript;
};

class Image {
public:
  static constexpr std::size_t maxSize = std::size_t{1} << 30;

  /// Their sizes together must be within `maxSize`.
  static std::string pack(std::vector<EmbeddedFile> files);

  explicit Image(const char* bytes) : bytes_(bytes) {}

  std::optional<EmbeddedFile> find(std::string_view path) const;
  /// Whether any path ends in this element.
  bool hasElement(std::string_view element) const;
  /// Adds the names in a folder.
  void list(std::string_view folder, std::vector<std::string>& names) const;

private:
  std::uint32_t count() const;
  EmbeddedFile at(std::uint32_t index) const;
  /// The first file whose key is not less than this one.
  std::optional<EmbeddedFile> lowerBound(std::string_view element, std::string_view path) const;

  const char* bytes_;
};

} // namespace rc
