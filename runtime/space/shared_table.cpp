#include "runtime/space/shared_table.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>
#include <new>
#include <utility>

namespace rc {
namespace {

/// Stands before the key and the text of each row.
struct Heading {
  std::uint64_t version;
  std::size_t keySize;
  std::size_t textSize;

  std::size_t rowSize() const { return sizeof(Heading) + keySize + textSize; }
};

Heading headingAt(const char* row) {
  Heading heading{};
  std::memcpy(&heading, row, sizeof heading);
  return heading;
}

std::string_view keyAt(const char* row) { return {row + sizeof(Heading), headingAt(row).keySize}; }

} // namespace

struct SharedTable::Memory {
  pthread_mutex_t mutex;
  std::atomic<std::uint64_t> version;
  /// While this is set, the rows may be half moved.
  std::atomic<bool> isChanging;
  std::size_t size;
  char rows[capacity];
};

class SharedTable::Lock {
public:
  explicit Lock(Memory& memory) : memory_(memory) {
    if (pthread_mutex_lock(&memory.mutex) != EOWNERDEAD)
      return;
    pthread_mutex_consistent(&memory.mutex);
    if (memory.isChanging.exchange(false))
      memory.size = 0;
  }
  Lock(const Lock&) = delete;
  ~Lock() { pthread_mutex_unlock(&memory_.mutex); }

private:
  Memory& memory_;
};

void SharedTable::separate(OwnProcess) {
  SharedMemory<Memory> fresh = mapShared<Memory>();
  if (!fresh)
    throw std::bad_alloc();
  const SharedMemory<Memory> old = std::exchange(memory_, std::move(fresh));

  // A robust mutex is released when its holder is killed.
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
  pthread_mutex_init(&memory_->mutex, &attributes);
  if (!old)
    return;
  Lock lock(*old);
  memory_->version = old->version.load();
  memory_->size = old->size;
  std::memcpy(memory_->rows, old->rows, old->size);
}

std::uint64_t SharedTable::version() const { return memory_ ? memory_->version.load() : 0; }

std::vector<SharedTable::Row> SharedTable::rowsSince(std::uint64_t version) const {
  std::vector<Row> rows;
  Lock lock(*memory_);
  const char* end = memory_->rows + memory_->size;
  for (const char* row = memory_->rows; row < end; row += headingAt(row).rowSize()) {
    const Heading heading = headingAt(row);
    if (heading.version > version)
      rows.push_back({std::string(keyAt(row)),
                      std::string(row + sizeof heading + heading.keySize, heading.textSize),
                      heading.version});
  }
  return rows;
}

int SharedTable::write(std::string_view key, std::string_view text, bool appends,
                       std::uint64_t newest) {
  Lock lock(*memory_);
  char* const end = memory_->rows + memory_->size;
  char* row = memory_->rows;
  while (row < end && keyAt(row) != key)
    row += headingAt(row).rowSize();
  if (row < end && headingAt(row).version > newest)
    return 0;
  const std::size_t oldSize = row < end ? headingAt(row).rowSize() : 0;
  const std::size_t kept = row < end && appends ? headingAt(row).textSize : 0;
  const Heading heading{memory_->version + 1, key.size(), kept + text.size()};
  if (memory_->size - oldSize + heading.rowSize() > capacity)
    return -ENOSPC;

  memory_->isChanging = true;
  // The row goes last, where it has room to grow.
  row = std::rotate(row, row + oldSize, end);
  std::memcpy(row, &heading, sizeof heading);
  key.copy(row + sizeof heading, key.size());
  text.copy(row + sizeof heading + key.size() + kept, text.size());
  memory_->size += heading.rowSize() - oldSize;
  memory_->version = heading.version;
  memory_->isChanging = false;
  return 0;
}

void SharedTable::clear() {
  Lock lock(*memory_);
  memory_->size = 0;
  ++memory_->version;
}

} // namespace rc
