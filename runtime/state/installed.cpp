#include "runtime/state/installed.h"

#include <elf.h>
#include <fcntl.h>
#include <unistd.h>

#include <climits>
#include <utility>

namespace rc {
namespace {

using tools::Dialect;

class HostFiles final : public tools::ProgramFiles {
public:
  HostFiles(const System& host, std::string_view directory) : host_(host), directory_(directory) {}
  HostFiles(const HostFiles&) = delete;
  ~HostFiles() { close(); }

  bool open(std::string_view name) override {
    close();
    const std::string path = std::string(directory_) += name;
    fd_ = host_.retry(&rc_host::open, path.c_str(), O_RDONLY | O_NONBLOCK, 0);
    mayPass_ |= fd_ < 0 && fd_ != -EACCES && fd_ != -ENOENT;
    return fd_ >= 0;
  }

  bool read(std::uint64_t offset, void* buffer, std::size_t size) override {
    long result = host_.retry(&rc_host::lseek, fd_, static_cast<std::int64_t>(offset), SEEK_SET);
    for (char* next = static_cast<char*>(buffer); result >= 0 && size > 0; next += result) {
      if (result = host_.retry(&rc_host::read, fd_, next, size); result <= 0)
        break;
      size -= result;
    }
    mayPass_ |= result < 0;
    return result >= 0 && size == 0;
  }

  /// Whether a call failed for a reason that may pass, such as a lack of descriptors.
  bool hadTrouble() const { return mayPass_; }

private:
  void close() {
    if (fd_ >= 0)
      host_.call(&rc_host::close, std::exchange(fd_, -1));
  }

  const System& host_;
  std::string_view directory_;
  int fd_ = -1;
  bool mayPass_ = false;
};

} // namespace

/// Plan 9 trees are known by the start-up files of their rc.
std::optional<Dialect> Installed::treeOf(std::string_view directory) const {
  auto has = [&](std::string_view name) {
    return host_.retry(&rc_host::access, (std::string(directory) += name).c_str(), F_OK) == 0;
  };
  if (!directory.ends_with("/bin/"))
    return std::nullopt;
  return has("../etc/rcmain") ? std::optional(Dialect::NineBase)
         : has("../rcmain")   ? std::optional(Dialect::Plan9port)
                              : std::nullopt;
}

bool Installed::isSystemDirectory(std::string_view directory) {
  auto isUsual = [](std::string_view path) { return path == "/usr/bin/" || path == "/bin/"; };
  if (isUsual(directory) || !directory.starts_with('/'))
    return isUsual(directory);
  if (const auto known = directories_.find(directory); known != directories_.end())
    return known->second;
  bool isSystem = false;
  if (char real[PATH_MAX];
      host_.retry(&rc_host::realpath, std::string(directory).c_str(), real) == 0) {
    const std::string path = std::string(real) + '/';
    isSystem = isUsual(path) || treeOf(path);
  }
  return directories_.emplace(directory, isSystem).first->second;
}

bool Installed::isBinary(std::string_view file) const {
  HostFiles root(host_, "");
  char magic[SELFMAG];
  return root.open(file) && root.read(0, magic, SELFMAG) &&
         std::string_view(magic, SELFMAG) == ELFMAG;
}

std::optional<KnownProgram> Installed::programIn(const std::string& file,
                                                 const struct stat& status) {
  const Stamp stamp{status.st_dev, status.st_ino, status.st_size, status.st_ctim.tv_sec,
                    status.st_ctim.tv_nsec};
  if (const auto known = files_.find(file); known != files_.end() && known->second.stamp == stamp)
    return known->second.program;

  char real[PATH_MAX];
  // A tool cannot take another user's rights.
  if ((status.st_mode & (S_ISUID | S_ISGID)) ||
      host_.retry(&rc_host::realpath, file.c_str(), real) < 0)
    return std::nullopt;
  HostFiles folder(host_, directoryOf(real));
  std::optional<KnownProgram> program;
  if (const auto release = tools::recognise(folder, baseName(real), baseName(file))) {
    const bool isPlan9 = release->package == tools::Package::Plan9;
    if (const auto dialect = isPlan9 ? treeOf(directoryOf(real)) : Dialect::Gnu)
      program = {*dialect, *release};
  }
  if (!folder.hadTrouble())
    files_.insert_or_assign(file, Verdict{stamp, program});
  return program;
}

} // namespace rc
