#include "driver/compile/folders.h"

#include "runtime/value/clean_name.h"
#include "runtime/value/wildcard.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <sys/stat.h>

#include <filesystem>

namespace rc::driver {
namespace {

namespace fs = llvm::sys::fs;

llvm::Error failure(const llvm::Twine& path, const llvm::Twine& cause) {
  return llvm::createStringError(path + ": " + cause);
}

/// With no link before its last element, which need not exist.
std::filesystem::path entryOf(const std::filesystem::path& path) {
  std::error_code ignored;
  const std::filesystem::path full = std::filesystem::absolute(path, ignored);
  return std::filesystem::weakly_canonical(full.parent_path(), ignored) / full.filename();
}

std::string placeOf(const Options::EmbeddedFolder& given, const Options& options) {
  if (!given.at.empty())
    return given.at;
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::canonical(given.path, ignored);
  if (options.runsAtOnce)
    return folder;
  // The program knows the folder by the name that it was given, though that be a link.
  const std::filesystem::path entry = entryOf("./" / std::filesystem::path(cleanName(given.path)));
  return (entry.filename().empty() || entry.filename() == ".." ? folder : entry)
      .lexically_relative(entryOf(options.script).parent_path());
}

class Reader {
public:
  explicit Reader(const Options& options) {
    for (const std::string& pattern : options.excluded)
      excluded_.push_back(markWildcards(pattern));
    for (const std::string& output : {options.output, options.depfile})
      if (fs::UniqueID id; output != "-" && !fs::getUniqueID(output, id))
        outputs_.push_back(id);
  }

  /// A link stands for what it leads to.
  llvm::Error add(const std::string& name, const std::string& path) {
    fs::file_status status;
    if (std::error_code error = fs::status(path, status))
      return failure(path, error.message() + (name.empty() ? "" : "; leave it out with --exclude"));
    if (fs::is_directory(status))
      return paths::lastOf(name).starts_with('.') ? llvm::Error::success()
                                                  : addFolder(name, path, status);
    if (name.empty())
      return failure(path, "--embed-dir takes a folder");
    if (!fs::is_regular_file(status) || llvm::is_contained(outputs_, status.getUniqueID()))
      return llvm::Error::success();

    if (size_ += name.size() + status.getSize(); size_ > Image::maxSize)
      return failure(path, "too much to embed; the limit is 1 GiB for each folder");
    auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                              /*RequiresNullTerminator=*/false);
    if (!buffer)
      return failure(path, buffer.getError().message());
    entries.push_back({name, path, (*buffer)->getBuffer().str(), S_IFREG | modeOf(status)});
    return llvm::Error::success();
  }

  std::vector<Folder::Entry> entries;

private:
  static std::uint32_t modeOf(const fs::file_status& status) {
    return status.permissions() & fs::all_all;
  }

  llvm::Error addFolder(const std::string& name, const std::string& path,
                        const fs::file_status& status) {
    if (llvm::is_contained(open_, status.getUniqueID()))
      return failure(path, "leads back to a folder that holds it; leave it out with --exclude");
    entries.push_back({name, path, "", S_IFDIR | modeOf(status)});

    std::vector<std::string> elements;
    std::error_code error;
    for (fs::directory_iterator each(path, error), end; !error && each != end;
         each.increment(error))
      elements.emplace_back(paths::lastOf(each->path()));
    if (error)
      return failure(path, error.message());
    llvm::sort(elements);

    open_.push_back(status.getUniqueID());
    for (const std::string& element : elements) {
      const std::string inner = name.empty() ? element : paths::join(name, element);
      if (llvm::none_of(excluded_, [&](const std::string& each) { return matches(inner, each); }))
        if (llvm::Error failed = add(inner, cleanName(paths::join(path, element))))
          return failed;
    }
    open_.pop_back();
    return llvm::Error::success();
  }

  std::vector<std::string> excluded_;
  std::vector<fs::UniqueID> outputs_;
  /// The folders that are being read.
  std::vector<fs::UniqueID> open_;
  std::size_t size_ = 0;
};

} // namespace

std::string Folder::image() const {
  std::vector<EmbeddedFile> files;
  files.reserve(entries.size());
  for (const Entry& entry : entries)
    files.push_back({entry.name, entry.bytes, entry.mode, entry.script});
  return Image::pack(std::move(files));
}

llvm::Expected<Folder> readFolder(const Options::EmbeddedFolder& given, const Options& options) {
  Reader reader(options);
  if (llvm::Error error = reader.add("", given.path))
    return error;
  return Folder{placeOf(given, options), std::move(reader.entries)};
}

} // namespace rc::driver
