// Sorting by strings of bytes, in time that is linear in their size.
#pragma once

#include "runtime/tools/support/tool.h"

namespace rc::tools {

struct Record {
  const char* bytes;
  std::uint32_t size;
  /// Which line of the input it stands for.
  std::uint32_t line;
  /// The sorter's copy of the bytes that it has come to.
  std::uint64_t window = 0;

  std::string_view key() const { return {bytes, size}; }
};

/// Records with equal keys keep their order.
void sortStably(Invocation& call, std::span<Record> records);

/// Records with equal keys end up in the order that Plan 9's sort gives them, if there are no more
/// than this. It merges any more from temporary files.
inline constexpr std::size_t mostPlan9Records = 99'999;
void sortAsPlan9(Invocation& call, std::span<Record> records);

} // namespace rc::tools
