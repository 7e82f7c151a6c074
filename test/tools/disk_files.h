// The real file system, with no shell in between.
#pragma once

#include "test/tools/memory_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <climits>
#include <cstdio>

namespace rc::tools::testing {

inline int errorOf(long result) { return result < 0 ? -errno : 0; }

/// The names in a directory but `.` and `..`.
inline int list(const char* path, std::vector<std::string>& names) {
  DIR* directory = opendir(path);
  if (!directory)
    return -errno;
  while (const dirent* entry = readdir(directory))
    if (const std::string_view name = entry->d_name; name != "." && name != "..")
      names.emplace_back(name);
  return closedir(directory);
}

class DiskOutput final : public Output {
public:
  explicit DiskOutput(int descriptor) : descriptor_(descriptor) {}
  ~DiskOutput() override { ::close(descriptor_); }

  int write(std::string_view bytes) override {
    return errorOf(::write(descriptor_, bytes.data(), bytes.size()));
  }
  int close() override { return 0; }

private:
  int descriptor_;
};

class DiskFiles final : public MemoryFiles {
public:
  int open(const char* path, std::unique_ptr<Input>& file) override {
    if (std::string_view(path) != "/dev/null")
      return MemoryFiles::open(path, file);
    auto empty = std::make_unique<MemoryInput>();
    status(path, empty->status);
    file = std::move(empty);
    return 0;
  }
  int create(const char* path, bool appends, std::unique_ptr<Output>& file) override {
    return openToWrite(path, appends ? O_APPEND : O_TRUNC, 0666, file);
  }
  int createNew(const char* path, mode_t mode, std::unique_ptr<Output>& file) override {
    return openToWrite(path, O_EXCL, mode, file);
  }
  int status(const char* path, struct stat& result) override {
    return errorOf(stat(path, &result));
  }
  int linkStatus(const char* path, struct stat& result) override {
    return errorOf(lstat(path, &result));
  }
  int access(const char* path, int mode) override { return errorOf(eaccess(path, mode)); }
  int readLink(const char* path, std::string& target) override {
    char buffer[PATH_MAX];
    const long size = readlink(path, buffer, sizeof buffer);
    target.assign(buffer, std::max(size, 0L));
    return errorOf(size);
  }
  int hasAttributes(const char* path) override { return llistxattr(path, nullptr, 0) > 0; }
  int workingDirectory(std::string& path) override {
    char buffer[PATH_MAX];
    path = getcwd(buffer, sizeof buffer) ? buffer : "";
    return 0;
  }
  int listDirectory(const char* path, std::vector<std::string>& names) override {
    return list(path, names);
  }
  mode_t creationMask() override {
    const mode_t mask = umask(0);
    umask(mask);
    return mask;
  }
  int makeDirectory(const char* path, mode_t mode) override { return did(::mkdir(path, mode)); }
  int makeLink(const char* existing, const char* path) override {
    return did(link(existing, path));
  }
  int makeSymbolicLink(const char* target, const char* path) override {
    return did(symlink(target, path));
  }
  int rename(const char* from, const char* to) override { return did(std::rename(from, to)); }
  int removeFile(const char* path) override { return did(unlink(path)); }
  int removeDirectory(const char* path) override { return did(::rmdir(path)); }
  int changeMode(const char* path, mode_t mode) override { return did(::chmod(path, mode)); }
  int changeOwner(const char* path, uid_t user, gid_t group) override {
    return did(lchown(path, user, group));
  }
  int changeTimes(const char* path, const timespec times[2], int flags) override {
    return did(utimensat(AT_FDCWD, path, times, flags));
  }

private:
  int did(int result) { return changed(errorOf(result)); }

  int openToWrite(const char* path, int flags, mode_t mode, std::unique_ptr<Output>& file) {
    const int descriptor = ::open(path, O_WRONLY | O_CREAT | flags, mode);
    if (descriptor >= 0)
      file = std::make_unique<DiskOutput>(descriptor);
    return did(descriptor);
  }

  int load(const char* path, std::string& text) override {
    const int descriptor = ::open(path, O_RDONLY);
    if (descriptor < 0)
      return -errno;
    char buffer[16384];
    for (long count = 0; (count = read(descriptor, buffer, sizeof buffer)) > 0;)
      text.append(buffer, count);
    return close(descriptor);
  }
};

} // namespace rc::tools::testing
