#include "driver/cache/entry.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace rc::driver::cache {
namespace {

/// The last bytes of an entry. The sections stand just before it, in this order.
struct Footer {
  enum Section : std::size_t { Recipe, Files, Snapshot, Warnings, SectionCount };

  std::array<std::size_t, SectionCount> sizes;
  /// Of all that precedes it.
  std::size_t checksum;
};

using Sections = std::array<std::string_view, Footer::SectionCount>;

std::size_t hashOf(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

void appendField(std::string& text, std::string_view field) { text.append(field).push_back('\0'); }

bool isPrivate(const struct stat& status) {
  return status.st_uid == geteuid() && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// A regular file, mapped.
class File {
public:
  explicit File(const std::string& path) {
    // Opening a FIFO could be noticed at its other end.
    if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
      return;
    fd = open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (fd < 0 || fstat(fd, &status) != 0)
      return;
    void* memory = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
    if (memory != MAP_FAILED)
      bytes = std::string_view(static_cast<const char*>(memory), status.st_size);
    else if (char byte = 0; status.st_size == 0 && read(fd, &byte, 1) == 0)
      bytes = "";
  }
  File(const File&) = delete;
  ~File() {
    if (bytes && !bytes->empty())
      munmap(const_cast<char*>(bytes->data()), bytes->size());
    if (fd >= 0)
      close(fd);
  }

  int fd = -1;
  struct stat status{};
  std::optional<std::string_view> bytes;
};

std::optional<Sections> sectionsOf(std::string_view entry) {
  Footer footer{};
  if (entry.size() < sizeof footer)
    return std::nullopt;
  std::memcpy(&footer, entry.end() - sizeof footer, sizeof footer);
  if (footer.checksum != hashOf(entry.substr(0, entry.size() - sizeof footer.checksum)))
    return std::nullopt;
  entry.remove_suffix(sizeof footer);
  Sections sections;
  for (std::size_t i = sections.size(); i-- > 0;) {
    sections[i] = entry.substr(entry.size() - std::min(footer.sizes[i], entry.size()));
    entry.remove_suffix(sections[i].size());
  }
  return sections;
}

std::vector<std::string> fieldsOf(std::string_view text) {
  std::vector<std::string> fields;
  for (std::size_t end = 0; (end = text.find('\0')) != text.npos; text.remove_prefix(end + 1))
    fields.emplace_back(text.substr(0, end));
  return fields;
}

/// Returns if the entry is missing, damaged or out of date.
void tryToRun(const std::string& folder, const Recipe& recipe, const char* const* argv) {
  const File entry(folder + '/' + recipe.fileName());
  const std::optional sections =
      entry.bytes && isPrivate(entry.status) ? sectionsOf(*entry.bytes) : std::nullopt;
  if (!sections || (*sections)[Footer::Recipe] != recipe.text ||
      snapshotOf(fieldsOf((*sections)[Footer::Files])) != (*sections)[Footer::Snapshot])
    return;
  // The warnings must not be shown twice where the folder is mounted noexec.
  if (const std::string_view warnings = (*sections)[Footer::Warnings]; !warnings.empty()) {
    if (access((folder + '/' + recipe.fileName()).c_str(), X_OK) != 0)
      return;
    [[maybe_unused]] const auto written = write(STDERR_FILENO, warnings.data(), warnings.size());
  }
  fexecve(entry.fd, const_cast<char* const*>(argv), environ);
}

} // namespace

std::optional<Recipe> Recipe::of(const std::string& resources, Words optionsAndScript) {
  const char* script = optionsAndScript.back();
  struct stat status{};
  if (std::strcmp(script, "-") == 0 || stat(script, &status) != 0 || !S_ISREG(status.st_mode))
    return std::nullopt;
  Recipe recipe;
  auto addNumbers = [&](auto... numbers) {
    (appendField(recipe.text, std::to_string(numbers)), ...);
  };
  // Scripts of one name in two folders get an entry each. Warnings for a terminal are in colour.
  addNumbers(status.st_dev, status.st_ino, isatty(STDERR_FILENO));
  for (const char* word : optionsAndScript)
    appendField(recipe.text, word);
  // A rebuilt rcc is another release, though its version is the same.
  appendField(recipe.text, RCC_VERSION);
  for (const char* part : {"/compiler.so", "/" RCC_TARGET "/librcc_runtime.a"})
    if (stat((resources + part).c_str(), &status) == 0)
      addNumbers(status.st_size, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
  return recipe;
}

std::string Recipe::fileName() const { return "llvmcache-" + std::to_string(hashOf(text)); }

std::optional<std::string> snapshotOf(const std::vector<std::string>& files) {
  std::string snapshot;
  for (const std::string& path : files) {
    const File file(path);
    if (!file.bytes)
      return std::nullopt;
    appendField(snapshot, std::to_string(file.bytes->size()));
    snapshot += *file.bytes;
  }
  return snapshot;
}

std::string folderName() {
  // The XDG specification says to ignore a relative path.
  if (const char* root = std::getenv("XDG_CACHE_HOME"); root && root[0] == '/')
    return std::string(root) + "/rcc";
  const char* home = std::getenv("HOME");
  return home && home[0] == '/' ? std::string(home) + "/.cache/rcc" : "";
}

std::optional<std::string> folder() {
  std::string name = folderName();
  struct stat status{};
  if (stat(name.c_str(), &status) != 0 || !S_ISDIR(status.st_mode) || !isPrivate(status))
    return std::nullopt;
  return name;
}

std::string makeEntry(std::string executable, const Recipe& recipe,
                      const std::vector<std::string>& files, const std::string& snapshot,
                      const std::string& warnings) {
  std::string names;
  for (const std::string& file : files)
    appendField(names, file);
  const Sections sections = {recipe.text, names, snapshot, warnings};
  std::string entry = std::move(executable);
  Footer footer{};
  for (std::size_t i = 0; i < sections.size(); ++i) {
    entry += sections[i];
    footer.sizes[i] = sections[i].size();
  }
  entry.append(reinterpret_cast<const char*>(&footer.sizes), sizeof footer.sizes);
  footer.checksum = hashOf(entry);
  return entry.append(reinterpret_cast<const char*>(&footer.checksum), sizeof footer.checksum);
}

void runIfKept(const std::string& resources, Words words) {
  const std::optional entries = folder();
  // Only the compiler knows which word is the script. But it keeps an entry under no other.
  for (std::size_t count = 1; entries && count < words.size(); ++count)
    if (const std::optional recipe = Recipe::of(resources, words.first(count)))
      tryToRun(*entries, *recipe, &words[count - 1]);
}

} // namespace rc::driver::cache
