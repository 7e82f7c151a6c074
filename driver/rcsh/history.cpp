#include "driver/rcsh/history.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

namespace rc::history {
namespace {

constexpr off_t bytesLoaded = 4 << 20;
/// A crash can leave NULs in place of what was last written.
constexpr std::string_view entryEnds("\n\0", 2);

std::string encode(std::string_view entry) {
  std::string line;
  for (char c : entry) {
    if (c == '\\' || c == '\n')
      line += '\\';
    line += c == '\n' ? 'n' : c;
  }
  return line += '\n';
}

std::string decode(std::string_view line) {
  std::string entry;
  for (std::size_t i = 0; i < line.size(); ++i) {
    std::string_view pair = line.substr(i, 2);
    entry += pair == "\\n" ? '\n' : line[i];
    i += pair == "\\n" || pair == "\\\\";
  }
  return entry;
}

int openForAppending(const std::string& path) {
  auto tryOpen = [&] {
    return open(path.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NOCTTY | O_NONBLOCK,
                S_IRUSR | S_IWUSR);
  };
  if (int fd = tryOpen(); fd >= 0 || errno != ENOENT)
    return fd;
  for (std::size_t slash = 0; (slash = path.find('/', slash + 1)) != std::string::npos;)
    if (mkdir(path.substr(0, slash).c_str(), S_IRWXU) < 0 && errno != EEXIST)
      return -1;
  return tryOpen();
}

int appendLine(int fd, std::string line) {
  struct stat status{};
  if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
    if ((status.st_mode & (S_IRWXG | S_IRWXO)) && fchmod(fd, status.st_mode & S_IRWXU) < 0)
      return -errno;
    // A write that was cut short must not swallow the next entry.
    if (char last = 0; pread(fd, &last, 1, status.st_size - 1) == 1 && last != '\n')
      line.insert(0, "\n");
  }
  // One write, so that the entries of several shells cannot mix.
  ssize_t written = write(fd, line.data(), line.size());
  return written < 0 ? -errno : written < std::ssize(line) ? -ENOSPC : 0;
}

} // namespace

std::vector<std::string> load(const std::string& path) {
  int fd = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
  if (fd < 0)
    return {};
  struct stat status{};
  fstat(fd, &status);
  std::string bytes(std::min(status.st_size, bytesLoaded), '\0');
  off_t start = status.st_size - std::ssize(bytes);
  bytes.resize(std::max<ssize_t>(pread(fd, bytes.data(), bytes.size(), start), 0));
  close(fd);

  std::vector<std::string> entries;
  std::string_view rest = bytes;
  for (bool whole = start == 0; !rest.empty(); whole = true) {
    std::string_view line = rest.substr(0, rest.find_first_of(entryEnds));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    if (whole && !line.empty())
      entries.push_back(decode(line));
  }
  return entries;
}

int append(const std::string& path, std::string_view entry) {
  int fd = openForAppending(path);
  if (fd < 0)
    return -errno;
  int failure = appendLine(fd, encode(entry));
  close(fd);
  return failure;
}

} // namespace rc::history
