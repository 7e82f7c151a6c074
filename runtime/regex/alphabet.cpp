#include "runtime/regex/alphabet.h"

namespace rc::regex {
namespace {

/// Whether an anchor's table tells `side` from `Other`, before or after a position.
bool distinguishes(std::uint32_t table, Side side) {
  const int index = static_cast<int>(side);
  return ((table >> 4 * index ^ table >> 12) & 0xF) != 0 ||
         ((table >> index ^ table >> 3) & 0x1111) != 0;
}

} // namespace

Alphabet::Alphabet(const Program& program) {
  std::bitset<CharacterSet::firstWide> narrow;
  std::vector<char32_t> wide;
  const auto cut = [&](char32_t code) {
    if (code < CharacterSet::firstWide)
      narrow[code] = true;
    else
      wide.push_back(code);
  };
  const auto isolate = [&](char32_t first, char32_t last) {
    cut(first);
    cut(last + 1);
  };

  cut(0);
  isolate('\n', '\n');
  blurred_.fill(Side::Other);
  for (std::uint32_t index = 0; index < program.size(); ++index) {
    const auto [op, value, next] = program[index];
    if (op == Instruction::Op::Character) {
      isolate(value, value);
      if (program.tree().options.ignoreCase)
        isolate(value ^ 0x20, value ^ 0x20);
    } else if (op == Instruction::Op::Anchor) {
      for (const Side side : {Side::Edge, Side::Newline, Side::Word})
        if (distinguishes(value, side))
          blurred_[static_cast<int>(side)] = side;
    }
  }
  if (blur(Side::Word) == Side::Word)
    for (const char* range : {"09", "AZ", "__", "az"})
      isolate(range[0], range[1]);
  for (const CharacterSet& set : program.tree().sets) {
    narrow |= set.narrow() ^ set.narrow() << 1;
    wide.insert(wide.end(), set.edges().begin(), set.edges().end());
  }

  firsts_.reserve(narrow.count() + wide.size() + 1);
  for (char32_t code = 0; code < CharacterSet::firstWide; ++code) {
    if (narrow[code])
      firsts_.push_back(code);
    ofByte_[code] = firsts_.size() - 1;
  }
  if (program.encoding() == Encoding::Bytes)
    return;
  cut(CharacterSet::firstWide);
  std::ranges::sort(wide);
  std::ranges::unique_copy(wide, std::back_inserter(firsts_));
  std::fill(ofByte_.begin() + 0x80, ofByte_.end(), undecoded());
}

} // namespace rc::regex
