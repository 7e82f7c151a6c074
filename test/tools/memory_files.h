// A few files that are held in memory.
#pragma once

#include "runtime/tools/support/empty_world.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <map>

namespace rc::tools::testing {

class MemoryInput final : public Input {
public:
  std::string text;
  std::size_t offset = 0;
  bool peekable = true;
  /// The most that one read gives.
  std::size_t chunk = SIZE_MAX;
  struct stat status = {.st_mode = S_IFIFO};

  std::string_view rest() const { return std::string_view(text).substr(offset); }

  std::optional<std::string_view> peek() override {
    return peekable ? std::optional(rest()) : std::nullopt;
  }
  std::optional<std::string_view> gather(std::size_t) override {
    peekable = !S_ISDIR(status.st_mode);
    return peek();
  }
  std::int64_t seek(std::int64_t distance, int whence) override {
    if (!S_ISREG(status.st_mode))
      return -ESPIPE;
    offset = std::min(text.size(), distance + (whence == SEEK_CUR ? offset : 0));
    return static_cast<std::int64_t>(offset);
  }
  void skip(std::size_t count) override { offset += count; }
  long read(std::span<char> buffer) override {
    if (S_ISDIR(status.st_mode))
      return -EISDIR;
    const std::size_t count = rest().copy(buffer.data(), std::min(buffer.size(), chunk));
    offset += count;
    return static_cast<long>(count);
  }
  void giveBack(std::size_t count) override { offset -= count; }
  int describe(struct stat& result) override {
    result = status;
    return 0;
  }
};

class MemoryOutput final : public Output {
public:
  explicit MemoryOutput(std::string& text) : text_(text) {}

  int write(std::string_view bytes) override {
    text_ += bytes;
    return 0;
  }
  int close() override { return 0; }

private:
  std::string& text_;
};

class MemoryFiles : public NoFiles {
public:
  /// The only directory is `.`, which holds these.
  std::map<std::string, std::string> texts;
  bool standalone = false;
  bool wereChanged = false;

  int open(const char* path, std::unique_ptr<Input>& file) override {
    auto opened = std::make_unique<MemoryInput>();
    if (const int error = status(path, opened->status))
      return error;
    opened->peekable = S_ISREG(opened->status.st_mode);
    if (!opened->peekable && !S_ISDIR(opened->status.st_mode) && !standalone)
      return -ENOTSUP;
    if (S_ISSOCK(opened->status.st_mode))
      return -ENXIO;
    if (const int error = opened->peekable ? load(path, opened->text) : 0)
      return error;
    file = std::move(opened);
    return 0;
  }
  int create(const char* path, bool appends, std::unique_ptr<Output>& file) override {
    if (!appends)
      texts[path].clear();
    file = std::make_unique<MemoryOutput>(texts[path]);
    return changed(0);
  }
  int createNew(const char* path, mode_t, std::unique_ptr<Output>& file) override {
    return texts.contains(path) ? -EEXIST : create(path, false, file);
  }
  int status(const char* path, struct stat& result) override {
    result = {.st_mode = S_IFDIR | 0755};
    if (std::string_view(path) == ".")
      return 0;
    if (!texts.contains(path))
      return -ENOENT;
    result.st_mode = S_IFREG | 0644;
    result.st_size = std::ssize(texts[path]);
    return 0;
  }
  int linkStatus(const char* path, struct stat& result) override { return status(path, result); }
  int access(const char* path, int) override { return texts.contains(path) ? 0 : -ENOENT; }
  int workingDirectory(std::string& path) override {
    path = "/";
    return 0;
  }
  int listDirectory(const char*, std::vector<std::string>& names) override {
    for (const auto& [name, text] : texts)
      names.push_back(name);
    return 0;
  }
  int makeDirectory(const char*, mode_t) override { return -EROFS; }
  int removeFile(const char* path) override { return changed(texts.erase(path) ? 0 : -ENOENT); }

protected:
  virtual int load(const char* path, std::string& text) {
    text = texts[path];
    return 0;
  }

  int changed(int error) {
    wereChanged |= error == 0;
    return error;
  }
};

} // namespace rc::tools::testing
