// How sort compares lines.
#pragma once

#include "runtime/tools/support/arguments.h"

namespace rc::tools {

/// A place in a line: so many fields from its start, and so many characters further.
struct Position {
  std::size_t fields = 0;
  std::size_t characters = 0;
  bool skipsBlanks = false;
};

struct SortKey {
  Position begin;
  /// The end of the line if there is none.
  std::optional<Position> end;
  bool numeric = false;
  bool foldsCase = false;
  bool reversed = false;
};

struct SortOrder {
  /// The most significant first. Where the program ends by comparing whole lines, so does the list.
  std::vector<SortKey> keys;
  std::optional<char> separator;
  bool unique = false;
  bool plan9 = false;

  /// Whether the order is that of the lines' bytes, or its reverse.
  bool isPlain() const;
  /// Whether lines that differ may compare equal.
  bool mayTie() const;

  /// Appends bytes that compare with those of another line as the lines do.
  void encode(std::string_view line, std::string& bytes) const;
};

/// Removes the options from `words`. Nothing if they are not all known.
std::optional<SortOrder> takeSortOrder(Words& words, Dialect dialect);

} // namespace rc::tools
