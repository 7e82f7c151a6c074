// The file system as a tool sees it. Failures are negated `errno` values.
#pragma once

#include <sys/stat.h>

#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rc::tools {

/// The `st_rdev` of /dev/null: major number 1, minor number 3.
inline constexpr dev_t nullDevice = 0x103;

/// Standard input or a named file.
class Input {
public:
  virtual ~Input() = default;

  /// All that is left to read, without consuming it, if that can be known without blocking: the
  /// input is in memory, or is a regular file of moderate size. Valid until the next call here.
  virtual std::optional<std::string_view> peek() = 0;

  /// As `peek`, but it waits for the end of any input of up to `limit` bytes. If the tool then
  /// declines, the real program gets all of it, though it came from a pipe.
  virtual std::optional<std::string_view> gather(std::size_t /*limit*/) { return peek(); }

  /// Consumes the first `count` bytes of what `peek` gave, which stays valid.
  virtual void skip(std::size_t count) = 0;

  /// Flushes pending output if it may block, then reads as read(2) does.
  virtual long read(std::span<char> buffer) = 0;

  /// Leaves the last `count` bytes that were read for the next reader. Only for a regular file.
  virtual void giveBack(std::size_t /*count*/) {}

  /// As lseek(2) with SEEK_SET or SEEK_CUR. What it passes over counts as consumed.
  virtual std::int64_t seek(std::int64_t /*offset*/, int /*whence*/) { return -ESPIPE; }

  /// As fstat(2). Input held in memory describes itself as a pipe.
  virtual int describe(struct stat& status) = 0;
};

/// A named file that is being written. Nothing is buffered.
class Output {
public:
  virtual ~Output() = default;

  /// Gives 0 once all is written.
  virtual int write(std::string_view bytes) = 0;

  /// The last call. Some file systems report a failed write only now, which the destructor drops.
  virtual int close() = 0;
};

/// Names that would mean something else in a process of the tool's own, such as /dev/stdin and
/// /proc/self, fail with ENOTSUP. After a change has succeeded, the tool may no longer decline.
class Files {
public:
  /// Opens a file to read. Unless the tool is standalone, a name whose opening could be noticed (a
  /// FIFO or a device) fails with ENOTSUP.
  virtual int open(const char* path, std::unique_ptr<Input>& file) = 0;
  /// Opens a file to write, making it if need be, and emptying it unless the tool `appends`.
  virtual int create(const char* path, bool appends, std::unique_ptr<Output>& file) = 0;
  /// The same for a name that must be free: not even a dangling link may have it.
  virtual int createNew(const char* path, mode_t mode, std::unique_ptr<Output>& file) = 0;

  /// As stat(2), lstat(2) and access(2) with the effective user.
  virtual int status(const char* path, struct stat& status) = 0;
  virtual int linkStatus(const char* path, struct stat& status) = 0;
  virtual int access(const char* path, int mode) = 0;
  virtual int readLink(const char* path, std::string& target) = 0;
  /// Positive if the file, or the link itself, has extended attributes, such as an access list.
  virtual int hasAttributes(const char* path) = 0;

  virtual int workingDirectory(std::string& path) = 0;
  /// The names in a directory but `.` and `..`, in the system's order.
  virtual int listDirectory(const char* path, std::vector<std::string>& names) = 0;
  virtual mode_t creationMask() = 0;

  virtual int makeDirectory(const char* path, mode_t mode) = 0;
  virtual int makeLink(const char* existing, const char* path) = 0;
  virtual int makeSymbolicLink(const char* target, const char* path) = 0;
  virtual int rename(const char* from, const char* to) = 0;
  virtual int removeFile(const char* path) = 0;
  virtual int removeDirectory(const char* path) = 0;

  /// As chmod(2), lchown(2) and utimensat(2).
  virtual int changeMode(const char* path, mode_t mode) = 0;
  virtual int changeOwner(const char* path, uid_t user, gid_t group) = 0;
  virtual int changeTimes(const char* path, const timespec times[2], int flags) = 0;

protected:
  ~Files() = default;
};

} // namespace rc::tools
