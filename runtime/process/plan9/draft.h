// A file of /env that is open for writing. Its bytes collect in a nameless file, which any program
// can write, and go from there to the table that all processes share.
#pragma once

#include "runtime/host/descriptors.h"
#include "runtime/host/shared_memory.h"
#include "runtime/space/shared_table.h"

#include <atomic>

namespace rc {

class Draft {
public:
  /// What is written is added to the row. With an `original`, which the file must start as, the
  /// file takes the row's place once it differs.
  Draft(std::string name, int fd, std::optional<std::string> original);

  /// Passes on what is new. Returns 0 or a negated errno value.
  int publish(const System& host, SharedTable& table);

  const std::string name;

private:
  const int fd_;
  std::optional<std::string> original_;
  /// How much has been added. Processes that inherit the draft share this, so none adds it again.
  SharedMemory<std::atomic<std::size_t>> published_;
};

} // namespace rc
