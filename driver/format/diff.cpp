#include "driver/format/diff.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <span>
#include <vector>

namespace rc::driver {
namespace {

constexpr std::size_t context = 3;

/// A line of the old text and its new form, with their newlines. Either may be missing.
struct Row {
  std::string_view before;
  std::string_view after;
  /// How many lines of each text come before.
  std::size_t linesBefore;
  std::size_t linesAfter;

  bool changed() const { return before != after; }
};

std::string_view firstLine(std::string_view text) {
  return text.substr(0, std::min(text.find('\n'), text.size()) + 1);
}

bool isBlankLine(std::string_view line) { return line.find_first_not_of(" \t\r\n") == line.npos; }

/// The formatter neither splits nor joins lines, and drops only blank ones, so no search is needed.
std::vector<Row> align(std::string_view before, std::string_view after) {
  std::vector<Row> rows;
  for (Row row{}; !before.empty() || !after.empty();) {
    row.before = firstLine(before);
    row.after = firstLine(after);
    if (!before.empty() && isBlankLine(row.before) && !isBlankLine(row.after))
      row.after = {};
    rows.push_back(row);
    before.remove_prefix(row.before.size());
    after.remove_prefix(row.after.size());
    row.linesBefore += !row.before.empty();
    row.linesAfter += !row.after.empty();
  }
  return rows;
}

std::string hunk(std::span<const Row> rows) {
  auto extent = [&](std::string_view Row::* side, std::size_t linesAbove) {
    auto count = std::count_if(rows.begin(), rows.end(),
                               [&](const Row& row) { return !(row.*side).empty(); });
    return std::to_string(linesAbove + (count > 0)) + "," + std::to_string(count);
  };
  auto line = [](char mark, std::string_view text) {
    return text.empty() ? ""
                        : mark + std::string(text) +
                              (text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  };
  std::string out = "@@ -" + extent(&Row::before, rows.front().linesBefore) + " +" +
                    extent(&Row::after, rows.front().linesAfter) + " @@\n";
  std::string added;
  for (const Row& row : rows) {
    if (row.changed()) {
      out += line('-', row.before);
      added += line('+', row.after);
    } else {
      out += added + line(' ', row.before);
      added.clear();
    }
  }
  return out + added;
}

/// As git and GNU diff write a name that patch would misread.
std::string quoteIfNeeded(llvm::StringRef name) {
  auto isSpecial = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
  if (llvm::none_of(name, isSpecial) && name == name.trim())
    return name.str();
  std::string quoted;
  llvm::raw_string_ostream out(quoted);
  (out << '"').write_escaped(name) << '"';
  return quoted;
}

} // namespace

std::string diff(std::string_view name, std::string_view before, std::string_view after) {
  if (before == after)
    return "";
  // The tab tells patch where a name with spaces ends.
  const std::string shown = quoteIfNeeded(name);
  std::string out = "--- " + shown + "\toriginal\n+++ " + shown + "\tformatted\n";
  const std::vector<Row> rows = align(before, after);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!rows[i].changed())
      continue;
    std::size_t begin = i - std::min(i, context);
    std::size_t last = i;
    for (; i + 1 < rows.size() && i <= last + 2 * context; ++i)
      if (rows[i + 1].changed())
        last = i + 1;
    out += hunk(std::span(rows).subspan(begin, std::min(last + context + 1, rows.size()) - begin));
  }
  return out;
}

} // namespace rc::driver
