#include "runtime/tools/sort/records.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace rc::tools {
namespace {

/// Records whose keys agree in their first `depth` bytes.
struct Group {
  std::span<Record> records;
  std::size_t depth;
};

template <class Less> void insertionSort(std::span<Record> records, Less less) {
  for (std::size_t next = 1; next < records.size(); ++next) {
    const Record record = records[next];
    std::size_t place = next;
    for (; place > 0 && less(record, records[place - 1]); --place)
      records[place] = records[place - 1];
    records[place] = record;
  }
}

/// A window holds this many bytes of a key, and then how many are left, up to one more.
constexpr std::size_t windowSize = 7;

void fillWindows(const Group& group) {
  static_assert(std::endian::native == std::endian::little);
  for (Record& record : group.records) {
    const std::size_t left = record.size - group.depth;
    std::uint64_t bytes = 0;
    if (left > windowSize)
      std::memcpy(&bytes, record.bytes + group.depth, sizeof bytes);
    else
      std::memcpy(&bytes, record.bytes + group.depth, left);
    record.window =
        (__builtin_bswap64(bytes) & ~std::uint64_t{0xff}) | std::min(left, windowSize + 1);
  }
}

bool goesOn(const Record& record) { return (record.window & 0xff) > windowSize; }

/// A radix sort that starts at the most significant byte. The windows spare it a cache miss for
/// each byte, and let it pass at once over bytes in which a group does not differ.
class StableSorter {
public:
  explicit StableSorter(std::span<Record> records) { start({records, 0}); }

  void run(Invocation& call) {
    while (!pending_.empty()) {
      const Group group = pending_.back();
      pending_.pop_back();
      split(group);
      call.poll();
    }
  }

private:
  static constexpr std::size_t smallGroup = 32;

  void start(const Group& group) {
    fillWindows(group);
    add(group);
  }

  void add(const Group& group) {
    if (group.records.size() > smallGroup)
      return pending_.push_back(group);
    const std::size_t beyond = group.depth + windowSize;
    insertionSort(group.records, [&](const Record& a, const Record& b) {
      return a.window != b.window ? a.window < b.window
                                  : goesOn(a) && a.key().substr(beyond) < b.key().substr(beyond);
    });
  }

  void split(const Group& group) {
    const std::span records = group.records;
    std::uint64_t differences = 0;
    for (const Record& record : records)
      differences |= record.window ^ records[0].window;
    if (differences == 0) {
      if (goesOn(records[0]))
        start({records, group.depth + windowSize});
      return;
    }
    const int shift = (63 - std::countl_zero(differences)) & ~7;
    std::array<std::uint32_t, 256> places{};
    for (const Record& record : records)
      ++places[record.window >> shift & 0xff];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    spare_.assign(records.begin(), records.end());
    for (const Record& record : spare_)
      records[places[record.window >> shift & 0xff]++] = record;
    std::uint32_t begin = 0;
    for (const std::uint32_t end : places) {
      if (end - begin > 1)
        add({records.subspan(begin, end - begin), group.depth});
      begin = end;
    }
  }

  std::vector<Group> pending_;
  std::vector<Record> spare_;
};

/// Divides a group in place by its next byte, following each cycle of the permutation: the American
/// flag sort. Keys that have ended come first, and move only as others displace them.
void splitInPlace(const Group& group, std::vector<Group>& pending) {
  const std::span records = group.records;
  std::array<std::uint32_t, 257> next{};
  std::array<std::uint32_t, 257> ends{};
  for (Record& record : records) {
    record.window =
        group.depth < record.size ? 1 + static_cast<unsigned char>(record.bytes[group.depth]) : 0;
    ++ends[record.window];
  }
  std::exclusive_scan(ends.begin(), ends.end(), next.begin(), 0U);
  std::inclusive_scan(ends.begin(), ends.end(), ends.begin());
  for (std::size_t pile = 1; pile < ends.size(); ++pile) {
    while (next[pile] < ends[pile]) {
      Record held = records[next[pile]];
      for (std::size_t home = 0; home != pile;) {
        home = held.window;
        std::swap(held, records[next[home]++]);
      }
    }
    if (const std::size_t size = ends[pile] - ends[pile - 1]; size > 1)
      pending.push_back({records.subspan(ends[pile - 1], size), group.depth + 1});
  }
}

} // namespace

void sortStably(Invocation& call, std::span<Record> records) { StableSorter(records).run(call); }

void sortAsPlan9(Invocation& call, std::span<Record> records) {
  constexpr std::size_t smallGroup = 14;
  for (std::vector<Group> pending{{records, 0}}; !pending.empty(); call.poll()) {
    const Group group = pending.back();
    pending.pop_back();
    if (group.records.size() > smallGroup)
      splitInPlace(group, pending);
    else
      insertionSort(group.records,
                    [](const Record& a, const Record& b) { return a.key() < b.key(); });
  }
}

} // namespace rc::tools
