// sort turns each line into a key of plain bytes, so that no comparison looks for fields again.
#include "runtime/text/text.h"
#include "runtime/tools/sort/order.h"
#include "runtime/tools/sort/records.h"
#include "runtime/tools/support/lines.h"
#include "runtime/tools/support/locales.h"
#include "runtime/tools/support/output.h"
#include "runtime/tools/support/sources.h"
#include "runtime/tools/table.h"

#include <algorithm>
#include <utility>

namespace rc::tools {
namespace {

/// Each line of `text` ends in a newline.
void writeSorted(Invocation& call, std::string_view text, const SortOrder& order) {
  const bool plain = order.isPlain();
  const std::size_t count = countNewlines(text);
  std::vector<Record> records;
  records.reserve(count);
  std::vector<std::string_view> lines; // Only if they are not their own keys.
  std::string keys;
  if (!plain) {
    lines.reserve(count);
    keys.reserve(2 * text.size());
  }
  for (std::uint32_t number = 0; !text.empty(); ++number) {
    const std::string_view line = takeLine(text);
    const std::size_t start = keys.size();
    if (!plain)
      order.encode(lines.emplace_back(line), keys);
    records.push_back(
        {line.data(), std::uint32_t(plain ? line.size() : keys.size() - start), number});
  }
  if (const char* key = keys.data(); !plain)
    for (Record& record : records)
      record.bytes = std::exchange(key, key + record.size);

  (order.plan9 && order.mayTie() ? sortAsPlan9 : sortStably)(call, records);
  if (plain && order.keys.front().reversed)
    std::reverse(records.begin(), records.end());

  const auto lineOf = [&](const Record& record) {
    return plain ? record.key() : lines[record.line];
  };
  constexpr std::size_t lookahead = 16;
  for (std::size_t index = 0; index < count; ++index) {
    __builtin_prefetch(lineOf(records[std::min(index + lookahead, count - 1)]).data());
    if (order.unique && index > 0 && records[index].key() == records[index - 1].key())
      continue;
    const std::string_view line = lineOf(records[index]);
    call.write({line.data(), line.size() + 1});
  }
}

bool suitsLocale(Invocation& call, const SortOrder& order) {
  const auto isNumeric = [](const SortKey& key) { return key.numeric; };
  return sortsByBytes(call) && (order.isPlain() || localeOf(call, "LC_CTYPE") != Locale::Other) &&
         (std::none_of(order.keys.begin(), order.keys.end(), isNumeric) ||
          localeOf(call, "LC_NUMERIC") <= Locale::CUtf8);
}

/// Whether the real program would sort `text` as we do.
bool suitsText(Invocation& call, const SortOrder& order, std::string_view text) {
  if (call.standalone)
    return true;
  if (isGnu(call))
    return localeOf(call, "LC_COLLATE") == Locale::C || isAscii(text);
  if (order.mayTie() && countNewlines(text) > mostPlan9Records)
    return false;
  return !contains(text, '\0') && !contains(text, '\1') && isUtf8(text, longestRune(call.dialect));
}

/// The usual case needs no copy of the input.
Outcome sortOne(Invocation& call, const SortOrder& order, Input& input, std::string_view text) {
  if (!suitsText(call, order, text))
    return declined;
  input.skip(text.size());
  writeSorted(call, text, order);
  return 0;
}

Outcome sortAll(Invocation& call, const SortOrder& order, Sources& sources) {
  // Standard input is consumed only once it is certain that the real program will not need it.
  std::string text;
  std::size_t standardBytes = 0;
  int newlinesAdded = 0;
  bool fits = true;
  bool failedToRead = false;
  const Outcome outcome = sources.forEach(false, [&](Input& input, std::size_t index) {
    const std::size_t room = gatherLimit(call) - std::min(gatherLimit(call), text.size());
    long error = 0;
    if (const auto whole = fits ? input.gather(room) : std::nullopt) {
      const bool standard = sources.isStandardInput(index);
      text += whole->substr(standard ? standardBytes : 0);
      standardBytes = standard ? whole->size() : standardBytes;
    } else if (call.standalone) {
      error = forEachBlock(input, [&](std::string_view block) { text += block; });
    } else {
      fits = false;
    }
    if (!text.empty() && !text.ends_with('\n')) {
      text += '\n';
      ++newlinesAdded;
    }
    failedToRead = error != 0;
    return error;
  });
  if (!outcome || (outcome != 0 && !call.standalone && call.mayDecline()))
    return declined;
  if (outcome == 0 && (!fits || !suitsText(call, order, text)))
    return declined;
  // GNU's finds a file that is missing before it reads any.
  if (standardBytes > 0 && (outcome == 0 || failedToRead))
    call.input()->skip(standardBytes);
  if (outcome != 0)
    return isGnu(call) ? 2 : 1;
  for (; newlinesAdded > 0 && order.plan9; --newlinesAdded)
    complain(call, {"sort: newline added"});
  writeSorted(call, text, order);
  return 0;
}

} // namespace

Outcome sort(Invocation& call) {
  Words names = call.arguments;
  const auto order = takeSortOrder(names, call.dialect);
  if (!order || !suitsLocale(call, *order))
    return declined;
  for (const std::string_view name : names)
    if (name.starts_with('+') || (name.starts_with('-') && (order->plan9 || name != "-")))
      return declined;
  Sources sources(call, "sort", names, Sources::noLimit);
  if (!sources.areOrdinary())
    return declined;
  if (Input* input = sources.size() == 1 ? sources.open(0) : nullptr)
    if (const auto text = input->gather(gatherLimit(call)); text && text->ends_with('\n'))
      return sortOne(call, *order, *input, *text);
  return sortAll(call, *order, sources);
}

} // namespace rc::tools
