// Reading the folders of --embed-dir.
#pragma once

#include "driver/compile/options.h"
#include "runtime/space/image.h"

namespace rc::driver {

struct Folder {
  struct Entry {
    /// Within the folder, whose own entry has the empty name.
    std::string name;
    /// Where it was read.
    std::string path;
    std::string bytes;
    /// As in `EmbeddedFile`.
    std::uint32_t mode = 0;
    std::uint32_t script = EmbeddedFile::noScript;
  };

  std::string image() const;

  /// Absolute, or from the folder of the main script.
  std::string at;
  /// A folder comes before what it holds, which is in order of name.
  std::vector<Entry> entries;
};

llvm::Expected<Folder> readFolder(const Options::EmbeddedFolder& given, const Options& options);

} // namespace rc::driver
