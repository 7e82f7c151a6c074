#include "runtime/process/plan9/draft.h"

#include "runtime/process/plan9/env_folder.h"

#include <new>

namespace rc {
namespace {

/// Leaves the offset alone, since another process may be writing.
int readFrom(const System& host, int fd, std::size_t offset, std::string& bytes) {
  for (char buffer[16 * 1024]; bytes.size() <= SharedTable::capacity;) {
    const long size = host.retry(&rc_host::pread, fd, buffer, sizeof buffer, offset + bytes.size());
    if (size <= 0)
      return static_cast<int>(size);
    bytes.append(buffer, size);
  }
  return -ENOSPC;
}

} // namespace

Draft::Draft(std::string name, int fd, std::optional<std::string> original)
    : name(std::move(name)), fd_(fd), original_(std::move(original)),
      published_(mapShared<std::atomic<std::size_t>>()) {
  if (!published_)
    throw std::bad_alloc();
}

int Draft::publish(const System& host, SharedTable& table) {
  for (;;) {
    std::size_t start = *published_;
    std::string bytes;
    if (int failure = readFrom(host, fd_, start, bytes))
      return failure;
    if (bytes == original_.value_or(""))
      return 0;
    if (original_)
      return table.set(name, EnvFolder::present + (*original_ = std::move(bytes)));
    if (published_->compare_exchange_strong(start, start + bytes.size()))
      return table.append(name, bytes);
  }
}

} // namespace rc
