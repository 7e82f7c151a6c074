// A small table of texts that a process has in common with those that it forks. It lives in
// memory alone, so nothing is left of it however they end.
#pragma once

#include "runtime/host/own_process.h"
#include "runtime/host/shared_memory.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rc {

class SharedTable {
public:
  static constexpr std::size_t capacity = std::size_t{32} << 20;

  struct Row {
    std::string key;
    std::string text;
    /// The table's version when the row was last written.
    std::uint64_t version;
  };

  /// From now on the table is shared only with new children. It needs this before its first write.
  void separate(OwnProcess);

  /// Grows with each write, by whichever process.
  std::uint64_t version() const;
  /// Those written after that version, in the order of their last writes.
  std::vector<Row> rowsSince(std::uint64_t version) const;

  /// These return 0 or -ENOSPC. Nothing is written in the second case.
  int set(std::string_view key, std::string_view text) { return write(key, text, false); }
  int append(std::string_view key, std::string_view text) { return write(key, text, true); }
  int setUnlessWrittenSince(std::uint64_t version, std::string_view key, std::string_view text) {
    return write(key, text, false, version);
  }
  void clear();

private:
  struct Memory;
  class Lock;

  int write(std::string_view key, std::string_view text, bool appends,
            std::uint64_t newest = UINT64_MAX);

  SharedMemory<Memory> memory_;
};

} // namespace rc
